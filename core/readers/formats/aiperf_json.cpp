#include "core/model/canonical_names.h"
#include "core/readers/formats/aiperf_common.h"
#include "core/readers/formats/power_logs.h"
#include "core/readers/formats/reader.h"
#include "core/support/dates.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <map>
#include <ranges>

namespace sweepscope {
namespace {

bool isAiperfJson(const json::Value& record)
{
    const bool isAiperf = record.mentions("aiperf_version") || record.mentions("was_cancelled") ||
                          record.mentions("error_summary") || record["input_config"].has("loadgen");
    return isAiperf && (aiperf::holdsMetrics(record) || aiperf::holdsMetrics(record["records"]));
}

/// The newest exports list phases, by name or in order. With several that are measured, the metrics are of no one load.
const json::Value* soleProfilingPhase(const json::Value& phases)
{
    std::vector<const json::Value*> measured;
    for (const json::Value& phase : phases.children) {
        const std::string_view name = phase.key.empty() ? phase["name"].text : phase.key;
        if (phase.has("kind") ? phase["kind"].text == "profiling" : !contains(name, "warmup")) {
            measured.push_back(&phase);
        }
    }
    return measured.size() == 1 ? measured.front() : nullptr;
}

void readLoad(RecordFields& fields)
{
    fields.figure(Metric::Concurrency, "input_config.loadgen.concurrency");
    fields.figure(Metric::RequestRate, "input_config.loadgen.request_rate");
    if (const json::Value* phase = soleProfilingPhase(fields.record().at("input_config.phases"))) {
        auto& figures = fields.point().figures;
        figures.offer(Metric::Concurrency, (*phase)["concurrency"].number(),
                      Origin::recorded("input_config.phases: concurrency"));
        figures.offer(Metric::RequestRate, (*phase)["rate"].number(), Origin::recorded("input_config.phases: rate"));
    }
}

void readWorkload(RecordFields& fields)
{
    const json::Value& config = fields.record()["input_config"];
    fields.label(Label::Scenario, "input_config.scenario");
    fields.label(Label::Dataset, "input_config.input.public_dataset");
    fields.label(Label::Dataset, "input_config.input.file",
                 [](std::string_view path) { return std::string(fileNameOf(path)); });
    // The synthetic lengths may be written even where a dataset supplies the prompts.
    if (!fields.point().labels.has(Label::Dataset)) {
        aiperf::readLength(fields, Metric::Isl, "input_config.input.prompt.input_tokens.mean");
        aiperf::readLength(fields, Metric::Osl, "input_config.input.prompt.output_tokens.mean");
    }
    if (const auto& datasets = config["datasets"].children; datasets.size() == 1) {
        for (const auto& [metric, key] : {std::pair(Metric::Isl, "isl"), std::pair(Metric::Osl, "osl")}) {
            const json::Value& length = datasets.front()["prompts"][key];
            fields.point().figures.offer(metric, (length.isObject() ? length["mean"] : length).number(),
                                         Origin::recorded(fmt::format("input_config.datasets: prompts.{}", key)));
        }
    }
    fields.setting("endpoint_type", config.at("endpoint.type"));
    fields.setting("streaming", config.at("endpoint.streaming"));
    fields.setting("use_server_token_count", config.at("endpoint.use_server_token_count"));
    fields.setting("tokenizer_id", config.at("tokenizer.name"));
}

/// Empty unless each of its limits is one that an Slo has.
std::string sloIn(const json::Value& limits)
{
    Slo slo;
    for (const json::Value& limit : limits.children) {
        static const std::map<std::string_view, std::optional<double> Slo::*> members{
            {"time_to_first_token", &Slo::ttft}, {"inter_token_latency", &Slo::tpot}, {"request_latency", &Slo::e2e}};
        if (!members.contains(limit.key)) {
            return {};
        }
        slo.*members.at(limit.key) = limit.number();
    }
    return slo.text();
}

Recording telemetryOf(const json::Value& record, std::optional<double> duration)
{
    Recording recording;
    const auto first = record.at("min_request_timestamp.avg").number();
    const auto last = record.at("max_response_timestamp.avg").number();
    if (first && last && *last > *first && record.at("min_request_timestamp.unit").text == "ns") {
        recording.window.utc = Range{*first / 1e9, *last / 1e9};
    }
    // One GPU may show under several exporters.
    std::map<std::string, GpuDraw> draws;
    for (const json::Value& endpoint : record.at("telemetry_data.endpoints").children) {
        for (const json::Value& gpu : endpoint["gpus"].children) {
            if (const double watts = telemetryPower(gpu["metrics"])["avg"].number().value_or(0); watts > 0) {
                draws.try_emplace(gpu.has("gpu_uuid") ? std::string(gpu["gpu_uuid"].text)
                                                      : fmt::format("{} {}", endpoint.key, gpu.key),
                                  GpuDraw{watts, telemetryUtilisation(gpu["metrics"])["avg"].number()});
            }
        }
    }
    const auto from = momentOf(record.at("telemetry_data.summary.start_time").text);
    const auto to = momentOf(record.at("telemetry_data.summary.end_time").text);
    if (!draws.empty() && from && to && duration && to->seconds - from->seconds > 1.1 * *duration) {
        recording.powerFault =
            "AIPerf's means cover over a tenth more than the run; put gpu_telemetry_export.jsonl beside it";
    } else {
        std::ranges::copy(draws | std::views::values, std::back_inserter(recording.draws));
    }
    return recording;
}

void readAiperfJson(RecordFields& fields)
{
    const json::Value& record = fields.record();
    Point& point = fields.point();
    aiperf::readMetrics(fields);
    aiperf::readModel(fields, "input_config.endpoint.model_names");
    aiperf::readModel(fields, "input_config.models.items");
    readLoad(fields);
    readWorkload(fields);
    point.slo = Symbol(sloIn(record.at("input_config.input.goodput")) + sloIn(record.at("input_config.slos")));
    point.record(telemetryOf(record, point.figures[Metric::Duration]));
    fields.date("start_time");
    point.run = Symbol(record["start_time"].text);
    point.sweep = Symbol(record.at("run_info.sweep_id").text);

    const json::Value& errors = record["error_summary"];
    if (errors.kind == json::Value::Kind::Array && errors.children.empty()) {
        point.figures.offer(Metric::Failed, 0, Origin::derived("error_summary is empty"));
    } else if (!errors.children.empty() && point.figures[Metric::Completed] == 0) {
        point.fail({"no request completed", shortened(errors.children.front().at("error_details.message").text, 200)});
    }
    if (record["was_cancelled"].boolean() == true) {
        point.notes.emplace_back("The run was cancelled before its end.");
    }
}

} // namespace

extern const RecordReader aiperfReader{
    {.name = "aiperf-json", .pathTells = PathTells::Load, .client = "aiperf"}, isAiperfJson, readAiperfJson};

} // namespace sweepscope
