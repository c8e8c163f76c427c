#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

std::optional<double> typical(const Point& run, LatencyKind kind)
{
    const auto median = run.figures[latencyMetric(kind, Statistic::P50)];
    return median ? median : run.figures[latencyMetric(kind, Statistic::Mean)];
}

/// Of a request's life, the share that passes before its first token.
std::optional<double> waitingShare(const Point& run, double wait)
{
    const auto each = typical(run, LatencyKind::Tpot);
    const auto tokens = likelyOutputTokens(run);
    if (const auto whole = typical(run, LatencyKind::E2e)) {
        return std::min(wait / *whole, 1.0);
    }
    return each && tokens ? std::optional(wait / (wait + *each * *tokens)) : std::nullopt;
}

void checkQueueBound(ResultInspection& inspection)
{
    constexpr double minute = 60'000;
    double shortest = minute;
    for (const Point* run : inspection.curve().completed) {
        shortest = std::min(shortest, typical(*run, LatencyKind::Ttft).value_or(minute));
    }
    for (const Point* run : inspection.curve().completed) {
        const double wait = typical(*run, LatencyKind::Ttft).value_or(0);
        // A test of prefill alone is all waiting, and a lone request waits for no other.
        if (!inspection.isServed() || wait < 1000 || likelyOutputTokens(*run).value_or(16) < 16 ||
            run->figures[Metric::Concurrency] == 1) {
            continue;
        }
        const auto share = waitingShare(*run, wait);
        if ((wait >= minute && share.value_or(1) >= 0.25) || (share >= 0.5 && wait >= 10 * shortest)) {
            inspection.report(Severity::Warning, {run}, wait,
                              fmt::format("{} TTFT is {}{}", run->figures.has(Metric::TtftP50) ? "median" : "mean",
                                          durationText(wait),
                                          share ? fmt::format(", {} of a request's time", percent(*share)) : ""));
        }
    }
}

} // namespace

extern const Rule queueBound{
    .id = "queue-bound",
    .severity = "warning",
    .catches = "Requests spend most of their time waiting for their first token",
    .why = "The server admits fewer requests than were sent, so interactivity leaves out the wait and faster decoding "
           "does not show in throughput.",
    .fix = "Lower the load, or give the server room for it.",
    .details =
        "It fires if the median TTFT exceeds both 60 s and 25% of the end-to-end time. It also fires if that TTFT "
        "exceeds 1 s, half of the end-to-end time, and ten times the curve's shortest TTFT. Runs at concurrency 1 and "
        "those with under 16 output tokens are not reported.",
    .checkResults = checkQueueBound,
};

} // namespace sweepscope
