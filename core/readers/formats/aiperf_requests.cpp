#include "core/readers/formats/aiperf_requests.h"

#include "core/model/canonical_names.h"
#include "core/readers/formats/aiperf_common.h"
#include "core/support/dates.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {

extern const Format aiperfRequestsFormat{"aiperf-jsonl", PathTells::Load, "aiperf", Format::Form::Requests};

namespace {

std::string phaseOf(const json::Value& metadata)
{
    return lowercase(trimmed(metadata[metadata.has("benchmark_phase") ? "benchmark_phase" : "credit_phase"].text));
}

using Latencies = std::vector<std::pair<LatencyKind, double>>;

Outcome<Latencies> latenciesOf(const json::Value& metrics)
{
    Latencies latencies;
    for (const auto& [name, kind] : aiperf::latencyNames) {
        const json::Value& value = metrics[name]["value"];
        if (value.isNull()) {
            continue;
        }
        const auto milliseconds = millisecondsIn(metrics[name]["unit"].text);
        if (!milliseconds || (value.kind == json::Value::Kind::String && !value.number())) {
            return failure(fmt::format("metrics.{} should be a number with a unit of time", name));
        }
        if (const auto number = value.number()) {
            latencies.emplace_back(kind, *number * *milliseconds);
        }
        for (const json::Value& each : value.children) {
            latencies.emplace_back(kind, each.number().value_or(0) * *milliseconds);
        }
        for (const double each : value.numbers) {
            latencies.emplace_back(kind, each * *milliseconds);
        }
    }
    return latencies;
}

void setLatencies(const RequestLatencies& latencies, Point& point)
{
    constexpr auto shares = std::to_array<std::pair<Statistic, double>>(
        {{Statistic::P50, 0.5}, {Statistic::P90, 0.9}, {Statistic::P95, 0.95}, {Statistic::P99, 0.99}});
    const Origin origin = Origin::derived("over the requests in the file");
    for (auto [kind, values] : latencies.values()) {
        std::ranges::sort(values);
        point.figures.set(latencyMetric(kind, Statistic::Mean), mean(values), origin);
        for (const auto& [statistic, share] : shares) {
            point.figures.set(latencyMetric(kind, statistic), quantile(values, share), origin);
        }
    }
}

} // namespace

bool AiperfRequests::recognises(const json::Value& record)
{
    return record.mentions("metrics") && !phaseOf(record["metadata"]).empty();
}

Outcome<void> AiperfRequests::add(const json::Value& request, Place place)
{
    const json::Value& metadata = request["metadata"];
    const json::Value& metrics = request["metrics"];
    m_first = m_first.value_or(place);
    if (const std::string phase = phaseOf(metadata); phase != "profiling") {
        return phase.starts_with("warm")
                   ? Outcome<void>()
                   : failure(fmt::format("the phase '{}' is neither warmup nor profiling", shortened(phase, 40)));
    }
    if (request.has("error")) {
        m_firstError = m_failed++ == 0 ? shortened(request.at("error.message").text, 200) : m_firstError;
        return {};
    }
    const auto latencies = latenciesOf(metrics);
    if (!latencies) {
        return failure(latencies.error());
    }
    ++m_completed;
    for (const auto& [kind, milliseconds] : *latencies) {
        m_latencies.add(kind, milliseconds);
    }
    for (const auto& [path, lengths] :
         {std::pair("input_sequence_length.value", &m_inputs), std::pair("output_sequence_length.value", &m_outputs)}) {
        if (const auto length = metrics.at(path).number()) {
            lengths->push_back(*length);
        }
    }
    const auto time = [&latencies](LatencyKind kind) {
        const auto found = std::ranges::find(*latencies, kind, &Latencies::value_type::first);
        return found == latencies->end() ? NAN : found->second;
    };
    const auto start = metadata[metadata.has("request_start_ns") ? "request_start_ns" : "timestamp_ns"].number();
    m_requests.push_back({time(LatencyKind::Ttft), time(LatencyKind::Tpot), time(LatencyKind::E2e),
                          metrics.at("output_sequence_length.value").number().value_or(NAN),
                          start.value_or(NAN) / 1e9});
    if (const double latency = m_requests.back().e2e; start && !std::isnan(latency)) {
        const Range own{*start / 1e9, *start / 1e9 + latency / 1000};
        m_span = m_span ? Range{std::min(m_span->low, own.low), std::max(m_span->high, own.high)} : own;
    }
    return {};
}

void AiperfRequests::setThroughput(Point& point) const
{
    const double seconds = m_span ? m_span->span() : 0;
    const Origin origin = Origin::derived("over the requests in the file, from the first start to the last end");
    if (seconds > 0) {
        point.figures.set(Metric::Duration, seconds, origin);
        point.figures.set(Metric::RequestTput, m_completed / seconds, origin);
    }
    for (const auto& [lengths, average, rate] :
         {std::tuple(&m_inputs, Metric::MeanInputTokens, Metric::InputTput),
          std::tuple(&m_outputs, Metric::MeanOutputTokens, Metric::OutputTput)}) {
        if (lengths->empty()) {
            continue;
        }
        point.figures.set(average, mean(*lengths), Origin::derived("over the requests in the file"));
        if (seconds > 0) {
            point.figures.set(rate, mean(*lengths) * static_cast<double>(lengths->size()) / seconds, origin);
        }
    }
}

void AiperfRequests::addTo(FileReading& reading) const
{
    if (!m_first) {
        return;
    }
    if (m_completed + m_failed == 0) {
        reading.report(m_first->line, "the file holds no request of the profiling phase", true);
        return;
    }
    Point point;
    point.figures.set(Metric::Completed, m_completed, Origin::derived("profiling requests without an error"));
    point.figures.set(Metric::Failed, m_failed, Origin::derived("profiling requests with an error"));
    setLatencies(m_latencies, point);
    setThroughput(point);
    point.record({m_requests, {m_span, {}}});
    if (m_span) {
        point.offerLabel(Label::Date, dateOfUnixTime(m_span->low), Origin::derived("the first start, in UTC"));
    }
    if (m_completed == 0 && !m_firstError.empty()) {
        point.fail({"no request completed", m_firstError});
    }
    reading.add(std::move(point), aiperfRequestsFormat, *m_first);
}

} // namespace sweepscope
