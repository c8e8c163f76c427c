#include "core/results/readers/bench_serving_common.h"

#include "core/results/canonical_names.h"

namespace sweepscope::bench_serving {

void readMeasurements(RecordFields& fields)
{
    // Not "concurrency" or "max_concurrent_requests": those are measured, and this is the client's cap.
    fields.figure(Metric::Concurrency, "max_concurrency");
    fields.figure(Metric::RequestRate, "request_rate");
    fields.figure(Metric::Completed, "completed");
    fields.figure(Metric::Failed, "failed");
    fields.failedOutOf("num_prompts");
    fields.figure(Metric::Duration, "duration");
    fields.meanTokens("total_input_tokens", "total_output_tokens");

    fields.figure(Metric::RequestTput, "request_throughput");
    fields.figure(Metric::InputTput, "input_throughput");
    fields.figure(Metric::OutputTput, "output_throughput");
    fields.figure(Metric::TotalTput, "total_token_throughput");
    fields.figure(Metric::TotalTput, "total_throughput");

    using enum LatencyKind;
    fields.flatLatencies(
        "", {{"ttft_ms", Ttft}, {"tpot_ms", Tpot}, {"itl_ms", Itl}, {"e2el_ms", E2e}, {"e2e_latency_ms", E2e}},
        TimeUnit::Milliseconds);
    if (fields.record().has("median_ttft") && !fields.point().figures.has(Metric::TtftP50)) {
        fields.point().notes.emplace_back("Latencies whose keys do not end in _ms were not read: they state no unit.");
    }
}

void setModel(Point& point, std::string_view checkpoint, std::string_view field)
{
    point.offerLabel(Label::Checkpoint, checkpoint, Origin::recorded(field));
    point.offerLabel(Label::Model, canonical::modelOfPath(checkpoint), Origin::derived(field));
}

} // namespace sweepscope::bench_serving
