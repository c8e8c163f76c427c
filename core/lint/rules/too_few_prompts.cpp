#include "core/lint/rule.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

void checkTooFewPrompts(Inspection& inspection)
{
    for (const Recipe* recipe : inspection.block().recipes()) {
        const auto& prompts = recipe->prompts;
        const int highest = recipe->concurrencies.empty() ? 0 : std::ranges::max(recipe->concurrencies);
        // At a given rate, the concurrency is only a cap.
        const Effective* rate = inspection.block().sweepsRate ? recipe->known(Measured::RequestRate) : nullptr;
        if (prompts && prompts->value < highest && (rate == nullptr || contains(rate->value, "inf"))) {
            inspection.report(Severity::Error, {recipe},
                              fmt::format("the client sends only {} at concurrency {}",
                                          counted(static_cast<std::size_t>(prompts->value), "prompt"), highest),
                              {prompts->at});
        }
    }
}

} // namespace

extern const Rule tooFewPrompts{
    .id = "too-few-prompts",
    .severity = "error",
    .catches = "The client sends fewer prompts than its concurrency",
    .why = "That concurrency is never reached, so the point is filed under a load that did not run.",
    .fix = "Send several times as many prompts as the concurrency.",
    .details = "The count is `--num-prompts`, `--request-count` or `NUM_PROMPTS`. The clients of vLLM and SGLang send "
               "1000 unless told otherwise. Warm-up calls are not reported, nor are calls at a given rate, whose "
               "concurrency is only a cap.",
    .setsPointsApart = true,
    .check = checkTooFewPrompts,
};

} // namespace sweepscope
