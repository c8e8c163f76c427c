#include "core/model/canonical_names.h"
#include "core/model/point_id.h"
#include "core/readers/formats/bench_serving_common.h"
#include "core/readers/formats/reader.h"
#include "core/readers/path_hints.h"
#include "core/support/digest.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

bool isSglangBench(const json::Value& record)
{
    return !record.has("model_id") &&
           (record.has("total_output_tokens_retokenized") || record.has("median_e2e_latency_ms"));
}

/// The random lengths are written whatever the dataset was.
void readLengths(RecordFields& fields)
{
    const json::Value& record = fields.record();
    fields.label(Label::Dataset, "dataset_name");
    if (!record["dataset_name"].text.starts_with("random")) {
        return;
    }
    fields.figure(Metric::Isl, "random_input_len");
    fields.figure(Metric::Osl, "random_output_len");
    fields.setting("random_range_ratio", record["random_range_ratio"]);
    fields.point().lengthsAreMaxima = fields.number("random_range_ratio").value_or(1) < bench_serving::leastRangeRatio;
}

void readEngineShape(RecordFields& fields, const json::Value& server)
{
    Role engine;
    engine.tp = server["tp_size"].count();
    engine.ep = server["ep_size"].count();
    engine.pp = server["pp_size"].count();
    engine.dp = server["dp_size"].count();
    engine.dpAttention = server["enable_dp_attention"].boolean().value_or(false);
    bench_serving::setEngine(fields.point(), engine, "server_info", engine.tp && server["device"].text != "cpu");
}

void readServer(RecordFields& fields)
{
    const json::Value& described = fields.record()["server_info"];
    const auto& decoders = described["decode"].children;
    const json::Value& server = decoders.empty() ? described : decoders.front();
    if (!server.has("model_path")) {
        return;
    }
    Point& point = fields.point();
    const auto origin = [](std::string_view key) { return Origin::recorded("server_info: " + std::string(key)); };
    point.offerLabel(Label::Framework, "sglang", Origin::recorded("server_info"));
    bench_serving::setModel(point, server["model_path"].text, "server_info: model_path");
    point.offerLabel(Label::Precision, canonical::precision(server["quantization"].text), origin("quantization"));
    if (const json::Value& algorithm = server["speculative_algorithm"]; !algorithm.key.empty()) {
        point.offerLabel(Label::Spec, algorithm.isNull() ? "none" : lowercase(algorithm.text), origin(algorithm.key));
    }
    // Unless it is given one, the server draws its seed below 2^30 at each start. The client's own is fixed.
    if (const json::Value& seed = server["random_seed"]; seed.number() > 100'000) {
        point.replay = Symbol(Digest::of(fmt::format("{} {}", seed.text, fields.record()["dataset_name"].text)));
    }
    // By name, as server_info also holds API keys.
    for (const std::string_view key : bench_serving::serverSettings) {
        fields.setting(key, server[key]);
    }

    const std::string_view mode = server["disaggregation_mode"].text;
    if (decoders.empty() && mode != "prefill" && mode != "decode") {
        readEngineShape(fields, server);
    } else {
        point.notes.emplace_back(bench_serving::disaggregatedNote);
    }
}

void readSglangBench(RecordFields& fields)
{
    const json::Value& record = fields.record();
    bench_serving::readMeasurements(fields);
    readLengths(fields);
    readServer(fields);
    fields.label(Label::Arm, "tag", curveName);
    fields.setting("backend", record["backend"]);
    // Only SGLang serves this backend's endpoint.
    if (record["backend"].text == "sglang" || record["backend"].text == "sglang-native") {
        fields.point().offerLabel(Label::Framework, "sglang", Origin::recorded("backend"));
    }
    fields.figure(Metric::AcceptanceLength, "accept_length");
    if (fields.point().figures[Metric::AcceptanceLength] > 0) {
        fields.point().notes.emplace_back(bench_serving::runningAverageNote);
    }
    fixId(fields.point());
    const json::Value& cache = record["cache_report"];
    bench_serving::setCacheHits(fields.point(), cache["total_cached_tokens"].number(),
                                cache["total_prompt_tokens"].number());
}

} // namespace

extern const RecordReader sglangBenchReader{
    {.name = "sglang-bench-jsonl", .pathTells = PathTells::Deployment, .client = "sglang-bench"},
    isSglangBench,
    readSglangBench};

} // namespace sweepscope
