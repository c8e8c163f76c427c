#include "core/model/canonical_names.h"
#include "core/readers/formats/inferencex_common.h"
#include "core/readers/formats/inferencex_server.h"
#include "core/readers/formats/inferencex_throughput.h"
#include "core/readers/formats/reader.h"
#include "core/support/text.h"

namespace sweepscope {
namespace {

using inferencex::RoleKeys;

bool isInferencexApi(const json::Value& row)
{
    return row["metrics"].isObject() && row.has("hardware") && row.has("conc") && !row.has("task");
}

void readLabels(RecordFields& fields)
{
    fields.label(Label::Model, "model");
    fields.label(Label::Hardware, "hardware", lowercase);
    fields.label(Label::Framework, "framework", canonical::framework);
    fields.label(Label::Precision, "precision", canonical::precision);
    fields.label(Label::Spec, "spec_method", lowercase);
    fields.label(Label::Image, "image");
    fields.date("date");
    fields.label(Label::RunUrl, "run_url");
    fields.point().sweep = fields.point().label(Label::RunUrl);
    if (fields.record()["benchmark_type"].text.starts_with("agentic")) {
        fields.label(Label::Scenario, "benchmark_type");
    }
    // The column says only "on" or "off"; the run's own word for it is kept among the metrics.
    if (fields.record()["offload_mode"].text != "off") {
        fields.label(Label::Offload, "metrics.kv_offloading", inferencex::offloadMode);
    }
    fields.label(Label::Offload, "offload_mode", inferencex::offloadMode);
}

/// Both roles mirror one engine here, and on a single node their GPU counts may be tp x ep.
void readAggregated(RecordFields& fields)
{
    Point& point = fields.point();
    const bool decodeIsBlank = fields.count("decode_tp").value_or(0) == 0;
    const Role engine = inferencex::readRole(fields, decodeIsBlank ? RoleKeys::Prefill : RoleKeys::Decode);
    point.setTopology({{}, engine}, Origin::recorded(decodeIsBlank ? "prefill_*" : "decode_*"));
    if (fields.record()["is_multinode"].boolean().value_or(false)) {
        fields.figure(Metric::Gpus, decodeIsBlank ? "num_prefill_gpu" : "num_decode_gpu");
    } else {
        point.figures.offer(
            Metric::Gpus, inferencex::gpusPerWorker(engine),
            Origin::derived(decodeIsBlank ? "prefill_tp x pp x pcp_size" : "decode_tp x pp x pcp_size"));
    }
}

/// Rows imported from before the roles had keys of their own hold the whole GPU count in each.
bool eachRoleHoldsAllGpus(RecordFields& fields, const inferencex::PerGpuThroughput& throughput)
{
    const auto prefill = fields.number("num_prefill_gpu");
    if (!prefill || prefill != fields.number("num_decode_gpu")) {
        return false;
    }
    const bool hasNoWorkers = fields.number("prefill_num_workers") == 0 && fields.number("decode_num_workers") == 0;
    const bool contradictsRoles =
        throughput.complete() && !throughput.fitsRoles(*prefill, *prefill) && !throughput.sharesOneDivisor();
    return contradictsRoles || (hasNoWorkers && fields.record()["is_multinode"].boolean() == false);
}

void readDeployment(RecordFields& fields, const inferencex::PerGpuThroughput& throughput)
{
    Point& point = fields.point();
    if (!fields.record()["disagg"].boolean().value_or(false) || fields.number("num_decode_gpu") == 0) {
        readAggregated(fields);
    } else if (eachRoleHoldsAllGpus(fields, throughput)) {
        point.setTopology({Role(), Role()}, Origin::recorded("disagg"));
        fields.figure(Metric::Gpus, "num_decode_gpu");
        point.notes.emplace_back("The row gives the whole GPU count for each role, so the two were not added.");
    } else {
        point.setTopology(
            {inferencex::readRole(fields, RoleKeys::Prefill), inferencex::readRole(fields, RoleKeys::Decode)},
            Origin::recorded("prefill_*, decode_*"));
        inferencex::readRoleGpus(fields);
    }
}

void readInferencexApi(RecordFields& fields)
{
    readLabels(fields);
    const bool agentic = fields.point().labels.has(Label::Scenario);
    if (!agentic) {
        fields.figure(Metric::Isl, "isl");
        fields.figure(Metric::Osl, "osl");
    }
    fields.figure(Metric::Concurrency, "conc");
    fields.figure(Metric::Completed, "metrics.num_requests_successful");
    const inferencex::PerGpuThroughput throughput(fields, inferencex::PerGpuThroughput::Within::Metrics);
    readDeployment(fields, throughput);
    throughput.storeIn(fields.point());
    inferencex::readFlatLatencies(fields, "metrics", agentic);
    if (agentic) {
        inferencex::readAgenticFigures(fields, "metrics");
        fields.figure(Metric::Completed, "metrics.total_requests_completed");
        fields.figure(Metric::Duration, "metrics.duration_seconds");
    }
    inferencex::readPower(fields, "metrics");
}

} // namespace

extern const RecordReader inferencexApiReader{
    {.name = "inferencex-api", .isOfInferencex = true}, isInferencexApi, readInferencexApi};

} // namespace sweepscope
