#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

bool isDataParallel(const Role& role)
{
    return role.dpAttention || role.dp > 1;
}

void check(ResultInspection& inspection)
{
    for (const Point* run : inspection.curve().completed) {
        const auto mean = run->figures[Metric::TtftMean];
        const auto median = run->figures[Metric::TtftP50];
        // With workers of its own for prefill, a first token does not wait for a decode rank.
        if (!mean || !median || !isDataParallel(run->topology.prefill.value_or(run->topology.decode))) {
            continue;
        }
        if (*mean > 3 * *median && *mean > *median + 250) {
            inspection.report(Severity::Warning, {run}, *mean / *median,
                              fmt::format("mean TTFT is {}, {} times the median of {}", durationText(*mean),
                                          withDecimals(*mean / *median, 1), durationText(*median)));
        }
    }
}

} // namespace

extern const Rule dpImbalance{
    .id = "dp-imbalance",
    .severity = "warning",
    .catches = "A data-parallel run has a mean TTFT far above its median",
    .why = "Some requests may be queueing at one rank while others idle, which lowers throughput.",
    .fix = "Try the A/B: send request i to rank i mod N with the X-data-parallel-rank header.",
    .details = "It fires where the mean is three times the median and 250 ms above it, and the workers that prefill "
               "have DP attention or several replicas. It is a hint: the burst that opens a short run looks the same.",
    .checkResults = check,
};

} // namespace sweepscope
