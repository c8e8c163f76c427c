#include "core/bench/loadgen/measurement.h"

#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

void addStatistics(LatencyKind kind, std::vector<double> values, Measurement& measurement)
{
    if (values.empty()) {
        return;
    }
    std::ranges::sort(values);
    const double average = mean(values);
    double squares = 0;
    for (const double value : values) {
        squares += (value - average) * (value - average);
    }
    measurement.deviations[kind] = std::sqrt(squares / static_cast<double>(values.size()));
    measurement.figures[latencyMetric(kind, Statistic::Mean)] = average;
    using enum Statistic;
    for (const auto& [statistic, share] :
         {std::pair(P50, 0.5), std::pair(P90, 0.9), std::pair(P95, 0.95), std::pair(P99, 0.99)}) {
        measurement.figures[latencyMetric(kind, statistic)] = quantile(values, share);
    }
}

void addLatencies(Measurement& measurement)
{
    std::map<LatencyKind, std::vector<double>> latencies;
    for (const Reply& reply : measurement.replies) {
        if (!reply.ok()) {
            continue;
        }
        latencies[LatencyKind::Ttft].push_back(1000 * reply.ttft());
        latencies[LatencyKind::E2e].push_back(1000 * reply.e2e());
        if (const int tokens = reply.outputTokens.value_or(0); tokens > 1) {
            latencies[LatencyKind::Tpot].push_back(1000 * (reply.e2e() - reply.ttft()) / (tokens - 1));
        }
        for (const double gap : reply.gaps) {
            latencies[LatencyKind::Itl].push_back(1000 * gap);
        }
    }
    for (auto& [kind, values] : latencies) {
        addStatistics(kind, std::move(values), measurement);
    }
}

void addTokens(double completed, double duration, Measurement& measurement)
{
    auto& figures = measurement.figures;
    const auto input = totalOf(measurement.replies, &Reply::inputTokens);
    const auto output = totalOf(measurement.replies, &Reply::outputTokens);
    if (input) {
        figures[Metric::MeanInputTokens] = *input / completed;
    }
    if (output) {
        figures[Metric::MeanOutputTokens] = *output / completed;
        figures[Metric::OutputTput] = *output / duration;
    }
    if (input && output) {
        figures[Metric::TotalTput] = (*input + *output) / duration;
    } else {
        measurement.notes.push_back(
            fmt::format("The server did not count the {} tokens of every request, so what rests on them is left out.",
                        output ? "input" : "output"));
    }
    // SGLang leaves out a count of 0.
    std::optional<double> cached;
    for (const Reply& reply : measurement.replies) {
        if (reply.ok() && reply.cachedTokens) {
            cached = cached.value_or(0) + *reply.cachedTokens;
        }
    }
    if (cached && input && *input > 0) {
        figures[Metric::CacheHitRate] = *cached / *input;
    }
}

void addClientFigures(const LoadResult& result, Measurement& measurement)
{
    std::vector<double> waits;
    std::vector<double> connecting;
    for (const Reply& reply : measurement.replies) {
        waits.push_back(1000 * (reply.started - reply.due));
        connecting.push_back(1000 * (reply.sent.value_or(reply.started) - reply.started));
    }
    auto& figures = measurement.figures;
    figures[Metric::ConcurrencyReached] = static_cast<double>(result.concurrencyReached);
    figures[Metric::ClientLag] = 1000 * result.meanLag;
    figures[Metric::ClientWait] = mean(waits);
    figures[Metric::ClientCpu] = result.cpu;
    if (mean(connecting) > std::max(10.0, 0.1 * measurement[Metric::TtftP50].value_or(0))) {
        measurement.notes.push_back(
            fmt::format("Connecting took {} ms on average, which TTFT leaves out.", readable(mean(connecting))));
    }
}

} // namespace

std::optional<double> Measurement::operator[](Metric metric) const
{
    const auto found = figures.find(metric);
    return found == figures.end() ? std::nullopt : std::optional(found->second);
}

void Measurement::dropFiguresIfFailed()
{
    if (!failure.empty()) {
        std::erase_if(figures, [](const auto& figure) {
            return figure.first != Metric::Completed && figure.first != Metric::Failed;
        });
        deviations.clear();
        notes.clear();
    }
}

std::optional<double> totalOf(const std::vector<Reply>& replies, std::optional<int> Reply::* count)
{
    double total = 0;
    for (const Reply& reply : replies) {
        if (reply.ok() && !(reply.*count)) {
            return std::nullopt;
        }
        total += reply.ok() ? (reply.*count).value_or(0) : 0;
    }
    return total;
}

std::string_view kindOfError(std::string_view error)
{
    return error.substr(0, std::min(error.find(": "), error.find(" after ")));
}

std::string commonestError(const std::vector<Reply>& replies)
{
    std::map<std::string_view, std::vector<const Reply*>> kinds;
    for (const Reply& reply : replies) {
        if (!reply.ok()) {
            kinds[kindOfError(reply.error)].push_back(&reply);
        }
    }
    if (kinds.empty()) {
        return {};
    }
    const auto& commonest =
        std::ranges::max_element(kinds, {}, [](const auto& kind) { return kind.second.size(); })->second;
    return commonest.front()->error +
           (commonest.size() > 1 ? fmt::format(" (and {} more like it)", commonest.size() - 1) : "");
}

Measurement measurementOf(LoadResult result, std::size_t ordered)
{
    Measurement measurement;
    measurement.replies = std::move(result.replies);
    const std::vector<Reply>& replies = measurement.replies;
    const auto completed = static_cast<double>(std::ranges::count_if(replies, &Reply::ok));
    measurement.figures[Metric::Completed] = completed;
    measurement.figures[Metric::Failed] = static_cast<double>(replies.size()) - completed;
    if (replies.size() < ordered) {
        measurement.failure = fmt::format("the server stopped answering, and {} of {} requests were not sent: {}",
                                          ordered - replies.size(), ordered, commonestError(replies));
        return measurement;
    }
    if (completed == 0) {
        measurement.failure = "no request completed: " + commonestError(replies);
        return measurement;
    }
    const double duration = std::ranges::max_element(replies, {}, &Reply::ended)->ended - replies.front().started;
    measurement.figures[Metric::Duration] = duration;
    measurement.figures[Metric::RequestTput] = completed / duration;
    addLatencies(measurement);
    addTokens(completed, duration, measurement);
    addClientFigures(result, measurement);
    return measurement;
}

} // namespace sweepscope
