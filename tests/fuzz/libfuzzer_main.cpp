// SWEEPSCOPE_FUZZ_TARGET names the target. Its seeds are written to the corpus folder, which is the last argument.

#include "core/sources/saving.h"
#include "tests/fuzz/targets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace {

const sweepscope::test::FuzzTarget* chosen = nullptr;

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter): libFuzzer's signature.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments)
{
    using namespace sweepscope;
    const char* name = std::getenv("SWEEPSCOPE_FUZZ_TARGET");
    const auto targets = test::fuzzTargets();
    const auto found = std::ranges::find(targets, std::string_view(name ? name : ""), &test::FuzzTarget::name);
    if (found == targets.end()) {
        for (const test::FuzzTarget& target : targets) {
            fmt::print("{}\n", target.name);
        }
        std::exit(name ? 2 : 0);
    }
    chosen = &*found;
    int number = 0;
    for (const std::string& seed : chosen->seeds()) {
        // It is no folder when one input is replayed.
        [[maybe_unused]] const auto saved =
            saveFile(fmt::format("{}/seed-{}", (*arguments)[*count - 1], ++number), seed);
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    chosen->run({bytes, bytes + size});
    return 0;
}
