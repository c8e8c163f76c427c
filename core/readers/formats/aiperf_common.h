#pragma once

#include "core/readers/formats/record_fields.h"

// What AIPerf shares with GenAI-Perf, from which it descends.
namespace sweepscope::aiperf {

/// Their "inter-token latency" has one value for each request, and so is TPOT. The first exports say "ttft".
inline constexpr auto latencyNames = std::to_array<LatencyName>({{"time_to_first_token", LatencyKind::Ttft},
                                                                 {"ttft", LatencyKind::Ttft},
                                                                 {"inter_token_latency", LatencyKind::Tpot},
                                                                 {"inter_chunk_latency", LatencyKind::Itl},
                                                                 {"request_latency", LatencyKind::E2e}});

/// The metrics whose average is a figure as it stands.
inline constexpr auto figureNames = std::to_array<std::pair<std::string_view, Metric>>({
    {"request_count", Metric::Completed},
    {"error_request_count", Metric::Failed},
    {"request_throughput", Metric::RequestTput},
    {"goodput", Metric::Goodput},
    {"request_goodput", Metric::Goodput},
    {"good_request_fraction", Metric::SloAttainment},
    {"output_token_throughput", Metric::OutputTput},
    {"input_token_throughput", Metric::InputTput},
    {"total_token_throughput", Metric::TotalTput},
    {"input_sequence_length", Metric::MeanInputTokens},
    {"output_sequence_length", Metric::MeanOutputTokens},
    {"num_input_token", Metric::MeanInputTokens},
    {"num_output_token", Metric::MeanOutputTokens},
});

/// Whether the object holds metrics of the shape {unit, avg, ...}.
bool holdsMetrics(const json::Value& object);

/// Reads those metrics from the record, or from its `records` in the first exports.
void readMetrics(RecordFields& fields);

/// Adds what follows from the metrics: no completed request if only errors were counted, and the input throughput.
void completeMetrics(Point& point);

/// Sets a nominal length unless the tool's -1 or 0 says that none was asked for.
void readLength(RecordFields& fields, Metric metric, std::string_view path);

/// The first of a list of model names.
void readModel(RecordFields& fields, std::string_view path);

} // namespace sweepscope::aiperf
