#include "core/readers/formats/inferencex_common.h"
#include "core/readers/formats/inferencex_server.h"
#include "core/readers/formats/inferencex_throughput.h"
#include "core/readers/formats/reader.h"

namespace sweepscope {
namespace {

bool isInferencexAgentic(const json::Value& row)
{
    return row["scenario_type"].text.starts_with("agentic") &&
           (row.has("num_requests_successful") || row.has("request_metrics") || row.has("tput_per_gpu") ||
            row.has("output_tps"));
}

void readRequests(RecordFields& fields)
{
    fields.figure(Metric::Completed, "num_requests_successful");
    if (!fields.record().has("request_metrics")) {
        fields.failedOutOf("num_requests_total");
        return;
    }
    // The nested generation counts warm-up requests in its total.
    const auto total = fields.number("num_requests_total");
    const auto warmUps = fields.number("request_accounting.records_warmup_dropped");
    const auto completed = fields.point().figures[Metric::Completed];
    if (total && warmUps && completed) {
        fields.point().figures.offer(Metric::Failed, *total - *completed - *warmUps,
                                     Origin::derived("num_requests_total - completed - records_warmup_dropped"));
    }
}

void readFlat(RecordFields& fields)
{
    fields.figure(Metric::TotalTput, "total_tput_tps");
    fields.figure(Metric::OutputTput, "output_tput_tps");
    fields.figure(Metric::InputTput, "input_tput_tps");
    fields.figure(Metric::Duration, "duration_seconds");
    fields.figure(Metric::MeanInputTokens, "mean_input_tokens");
    fields.figure(Metric::MeanOutputTokens, "mean_output_tokens_actual");
    inferencex::PerGpuThroughput(fields, inferencex::PerGpuThroughput::Within::Row).storeIn(fields.point());
    inferencex::readFlatLatencies(fields, "", true);
}

void readNested(RecordFields& fields)
{
    fields.figure(Metric::TotalTput, "request_metrics.throughput.total.tokens_per_second");
    fields.figure(Metric::OutputTput, "request_metrics.throughput.output.tokens_per_second");
    fields.figure(Metric::InputTput, "request_metrics.throughput.input.tokens_per_second");
    fields.figure(Metric::TotalTputPerGpu, "request_metrics.throughput.per_gpu.total_tput_tps");
    fields.figure(Metric::OutputTputPerGpu, "request_metrics.throughput.per_gpu.output_tput_tps");
    fields.figure(Metric::InputTputPerGpu, "request_metrics.throughput.per_gpu.input_tput_tps");
    fields.figure(Metric::Duration, "request_metrics.throughput.duration_seconds");
    fields.figure(Metric::MeanInputTokens, "request_metrics.tokens.input.mean");
    fields.figure(Metric::MeanOutputTokens, "request_metrics.tokens.output_actual.mean");
    fields.nestedLatency("request_metrics.latency.ttft", LatencyKind::Ttft, TimeUnit::Seconds);
    fields.nestedLatency("request_metrics.latency.tpot", LatencyKind::Tpot, TimeUnit::Seconds);
    fields.nestedLatency("request_metrics.latency.itl", LatencyKind::Tpot, TimeUnit::Seconds);
    fields.nestedLatency("request_metrics.latency.e2el", LatencyKind::E2e, TimeUnit::Seconds);
}

/// The shape of a concurrency search, which is in milliseconds.
void readSweepResult(RecordFields& fields)
{
    fields.figure(Metric::Concurrency, "max_conc");
    fields.figure(Metric::RequestTput, "rps");
    fields.figure(Metric::OutputTput, "output_tps");
    fields.figure(Metric::TtftMean, "ttft_avg_ms");
    fields.figure(Metric::TpotMean, "itl_avg_ms");
    fields.setting("state", fields.record()["state"]);
}

void readInferencexAgentic(RecordFields& fields)
{
    fields.label(Label::Scenario, "scenario");
    fields.label(Label::Scenario, "scenario_type");
    fields.label(Label::Dataset, "dataset.hf_dataset_name");
    inferencex::readArtifactLabels(fields);
    inferencex::readArtifactDeployment(fields);
    fields.figure(Metric::Concurrency, "conc");
    fields.figure(Metric::Concurrency, "users");
    readRequests(fields);
    inferencex::readOutcome(fields);
    readNested(fields);
    readFlat(fields);
    if (fields.record().has("output_tps")) {
        readSweepResult(fields);
    }
    inferencex::readSpecDecode(fields);
    inferencex::readAgenticFigures(fields, "");
    inferencex::readPower(fields, "");
}

} // namespace

extern const RecordReader inferencexAgenticReader{
    {.name = "inferencex-agentic", .isOfInferencex = true}, isInferencexAgentic, readInferencexAgentic};

} // namespace sweepscope
