#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// With workers of its own for prefill, a first token does not wait for a decode rank.
int ranksOf(const Topology& topology)
{
    const Role& role = topology.prefill ? *topology.prefill : topology.decode;
    if (role.dp > 1 || !role.dpAttention) {
        return role.dp.value_or(1);
    }
    return std::max({role.tp.value_or(1), role.ep.value_or(1), 2});
}

/// A closed loop opens with all its requests at once. Each of those waits for half a request's time at most.
double openingBurstOf(const Point& run)
{
    const double life = run.figures[Metric::E2eMean].value_or(run.figures[Metric::E2eP50].value_or(0));
    const auto concurrency = run.figures[Metric::Concurrency];
    // InferenceX's rows have no count, and mostly ten requests for each unit of concurrency.
    return concurrency
               ? life / 2 * std::min(*concurrency / run.figures[Metric::Completed].value_or(10 * *concurrency), 1.0)
               : 0;
}

void checkDpImbalance(ResultInspection& inspection)
{
    for (const Point* run : inspection.curve().completed) {
        const auto mean = run->figures[Metric::TtftMean];
        const auto median = run->figures[Metric::TtftP50];
        const double ranks = ranksOf(run->topology);
        if (!mean || !median || ranks < 2 || run->figures[Metric::Concurrency].value_or(2 * ranks) < 2 * ranks) {
            continue;
        }
        if (*mean > 3 * *median && *mean - *median > std::max(openingBurstOf(*run), 250.0)) {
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
    .fix = "To test this, send request i to rank i mod N with the X-data-parallel-rank header.",
    .details = "It fires where the workers that prefill have DP attention or several replicas, there are two requests "
               "for each rank, and the mean is three times the median. The gap must exceed 250 ms, and what the burst "
               "that opens a closed loop can explain. It is a hint: a stall at the start looks the same.",
    .checkResults = checkDpImbalance,
};

} // namespace sweepscope
