#pragma once

#include <span>
#include <string>
#include <vector>

namespace sweepscope::test {

/// One parser, with what uses its result. Whatever the input, it must neither crash, throw nor hang.
struct FuzzTarget {
    std::string_view name;
    /// Returns how much it made of the input, which for a seed is more than nothing.
    std::size_t (*run)(const std::string& input);
    std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace sweepscope::test
