#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

void checkFewSamples(ResultInspection& inspection)
{
    for (const Point* run : inspection.curve().completed) {
        const auto completed = run->figures[Metric::Completed];
        if (!completed || !inspection.isServed()) {
            continue;
        }
        const double waves = *completed / run->figures[Metric::Concurrency].value_or(1);
        if (*completed < 20 || waves < 2) {
            inspection.report(
                Severity::Note, {run}, std::max(20 / *completed, 2 / waves),
                fmt::format("only {} completed",
                            counted(static_cast<std::size_t>(asCount(completed).value_or(0)), "request")));
        }
    }
}

} // namespace

extern const Rule fewSamples{
    .id = "few-samples",
    .severity = "note",
    .catches = "A run has too few requests",
    .why = "With so few for its load, the run mostly measures ramping up and down, and its tail percentiles are "
           "unreliable.",
    .fix = "Send at least 20 requests, and several for each unit of concurrency.",
    .details = "It fires under 20 completed requests, or under two for each unit of concurrency.",
    .checkResults = checkFewSamples,
};

} // namespace sweepscope
