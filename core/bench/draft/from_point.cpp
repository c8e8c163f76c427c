#include "core/bench/draft/draft.h"
#include "core/model/recorded.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

bool isOfNoFlag(std::string_view name)
{
    return isClientSetting(name) || isOneOf(name, {"version", "git_commit", "build_commit"});
}

/// A result names each without its dashes.
std::string flagFor(const std::string& name, const Draft& draft)
{
    const std::string own = name == "server_backend" ? "backend" : name;
    const std::string engine = draft.engine();
    const bool isShort = own.size() <= (engine == llamaFramework ? 3 : 2) && engine != "sglang";
    return (isShort ? "-" : "--") + (engine == "trt" ? own : replaced(own, "_", "-"));
}

/// Those that the settings did not give.
void takeTopology(const Point& point, Draft& draft)
{
    const Role& role = point.topology.decode;
    const std::string engine = draft.engine();
    const auto add = [&draft](const std::string& flag, std::optional<int> size, bool takesIt = true) {
        const auto nameOf = [](const std::string& word) {
            return canonicalKey(word.substr(std::min(word.find_first_not_of('-'), word.size())));
        };
        if (size > 1 && std::ranges::count(draft.flags, nameOf(flag), nameOf) == 0) {
            draft.addFlag(flag, takesIt ? CommandLine{std::to_string(size.value_or(1))} : CommandLine());
        }
    };
    if (role.dpAttention) {
        draft.lose("DP attention, whose flags the result does not record.");
    }
    if (engine == "vllm") {
        add("--tensor-parallel-size", role.tp);
        add("--pipeline-parallel-size", role.pp);
        add("--data-parallel-size", role.dp);
        add("--enable-expert-parallel", role.ep, false);
    } else if (engine == "sglang" || engine == "trt") {
        for (const auto& [kind, size] : {std::pair("tp", role.tp),
                                         {"pp", role.pp},
                                         {"ep", role.ep},
                                         {"dp", engine == "trt" ? std::nullopt : role.dp}}) {
            add(flagFor(fmt::format("{}_size", kind), draft), size);
        }
    }
}

} // namespace

void takeServer(const Point& point, Draft& draft)
{
    if (point.topology.prefill) {
        draft.framework = "separate prefill and decode workers";
        return;
    }
    std::vector<std::string> unknown;
    for (const Setting& setting : point.settings) {
        const std::string& name = setting.name.text();
        const std::string& value = setting.value.text();
        if (isOfNoFlag(name)) {
            continue;
        }
        if (value.starts_with("(text ")) {
            unknown.push_back(name);
        } else if (name == uppercase(name)) {
            draft.env[name] = value;
        } else if (value == "false" && name == "enable_prefix_caching") {
            draft.addFlag("--no-enable-prefix-caching", {});
        } else if (value != "false") {
            draft.addFlag(flagFor(name, draft), value == "true" ? CommandLine() : CommandLine{value});
        }
    }
    draft.lose(draft.flags.empty()
                   ? "The engine's flags, which the result does not record. Open its recipes to get them."
                   : "Any flag of the engine that the result does not record.");
    takeTopology(point, draft);
    if (!unknown.empty()) {
        draft.lose(fmt::format("{}, of which only a digest was kept.", listed(unknown)));
    }
    if (const std::string& spec = point.label(Label::Spec).text();
        !isOneOf(spec, {"", "none"}) && isOneOf(speculationOf(launchOf(draft.flags)), {"", "none"})) {
        draft.lose(fmt::format("Speculation, {}.", spec));
    }
    if (point.topology.decode.workers > 1) {
        draft.lose("All but one of its workers: the plan starts one, under the whole load.");
    }
    if (point.labels.has(Label::Image)) {
        draft.lose(
            fmt::format("The image, {}: the engine that is installed here runs.", point.label(Label::Image).text()));
    }
}

void takeClient(const Point& point, Draft& draft)
{
    const auto& figures = point.figures;
    const auto lengthOf = [&](Metric asked, Metric measured) -> std::optional<int> {
        if (figures.has(asked) && !point.lengthsAreMaxima) {
            return asCount(figures[asked]);
        }
        if (!figures.has(measured)) {
            return std::nullopt;
        }
        draft.lose("The spread of the lengths: every request has their measured mean.");
        return asCount(std::round(figures[measured].value_or(0)));
    };
    draft.isl = lengthOf(Metric::Isl, Metric::MeanInputTokens);
    draft.osl = lengthOf(Metric::Osl, Metric::MeanOutputTokens);
    const auto completed = asCount(figures[Metric::Completed]);
    const int requests = completed.value_or(0) + asCount(figures[Metric::Failed]).value_or(0);
    draft.requests = requests > 0 ? std::to_string(requests) : "";
    // Some scripts write a huge rate for "no limit".
    draft.rate = figures[Metric::RequestRate] < 100'000 ? figures[Metric::RequestRate] : std::nullopt;
    // With no cap and no rate, all were sent at once.
    const int burst = draft.rate ? 0 : asCount(figures[Metric::BatchSize]).value_or(requests);
    if (const int concurrency = asCount(figures[Metric::Concurrency]).value_or(burst); concurrency > 0) {
        draft.concurrencies = {concurrency};
    }
    if (const auto hasTemplate = parseBool(recordedValue(point, Recorded::ChatTemplate))) {
        draft.api = *hasTemplate ? Api::Chat : Api::Completions;
    }
    draft.ignoresEos = recordedValue(point, Recorded::IgnoreEos) != "off";
    draft.ranks = point.setting("dp_rank_roundrobin");
    const std::string& scenario = point.label(Label::Scenario).text();
    draft.compareWith(scenario.empty() ? recordedValue(point, Recorded::Dataset) : scenario,
                      recordedValue(point, Recorded::RangeRatio));
    for (const auto& [setting, ours] : {std::pair(Recorded::Temperature, 0), std::pair(Recorded::Burstiness, 1)}) {
        if (const std::string value = recordedValue(point, setting); !value.empty() && parseNumber(value) != ours) {
            draft.lose(fmt::format("{}, {}: here it is {}.", subjectOf(setting), value, ours));
        }
    }
    if (point.bucket != Bucket::Serving) {
        draft.lose("How it was measured: a plan measures a server over HTTP.");
    }
}

} // namespace sweepscope
