#include "core/bench/draft/draft.h"
#include "core/support/json/writer.h"
#include "core/support/lists.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// The values and mappings directly within a section, by their whole keys.
std::map<std::string, const Location*> entriesIn(const Written& written, const std::string& section)
{
    std::map<std::string, const Location*> entries;
    for (const Written::Locations* locations : {&written.values, &written.sections}) {
        for (auto entry = locations->lower_bound(section + '.'); entry != locations->lower_bound(section + '/');
             ++entry) {
            // "--speculative-config.method" is a flag of its own.
            if (entry->first.find('.', section.size() + 1) == std::string::npos ||
                entry->second.setting.starts_with('-')) {
                entries.try_emplace(entry->first, &entry->second);
            }
        }
    }
    return entries;
}

void writeMapping(const Written& written, const std::string& section, std::string_view key, json::Writer& writer)
{
    writer.beginObject(key);
    for (const auto& [whole, at] : entriesIn(written, section)) {
        if (!written.values.contains(whole)) {
            writeMapping(written, whole, at->setting, writer);
        } else if (parseNumber(at->value) || at->value.starts_with('[') ||
                   isOneOf(lowercase(at->value), {"true", "false"})) {
            writer.literal(at->setting, at->value.starts_with('[') ? at->value : lowercase(at->value));
        } else {
            writer.text(at->setting, at->value);
        }
    }
    writer.end();
}

/// A list, and several numbers after one flag, are an argument each.
CommandLine argumentsOf(const Location& at)
{
    const bool isAList = !at.setting.starts_with('-') && at.value.starts_with('[');
    const auto words = split(at.value, isAList ? "[], \"'" : " ");
    if (isAList || std::ranges::all_of(words, [](std::string_view word) { return parseNumber(word).has_value(); })) {
        return {words.begin(), words.end()};
    }
    return {at.value};
}

/// trtllm-serve takes its other options only from a file.
std::string trtllmFlagFor(const std::string& name)
{
    static const std::map<std::string_view, std::string_view> flags{{"tensor-parallel-size", "--tp_size"},
                                                                    {"pipeline-parallel-size", "--pp_size"},
                                                                    {"expert-parallel-size", "--ep_size"},
                                                                    {"max-batch-size", "--max_batch_size"},
                                                                    {"max-num-tokens", "--max_num_tokens"},
                                                                    {"max-model-len", "--max_seq_len"},
                                                                    {"backend", "--backend"},
                                                                    {"trust-remote-code", "--trust_remote_code"}};
    return flags.contains(name) ? std::string(flags.at(name)) : "";
}

void takeFlags(const Recipe& recipe, Draft& draft)
{
    const Written& written = recipe.written;
    const std::string section(name(EngineRole::Aggregated));
    std::vector<std::string> unknown;
    std::vector<std::string> fileOnly;
    for (const auto& [key, at] : entriesIn(written, section)) {
        const std::string own = key.substr(section.size() + 1);
        std::string flag = at->setting.starts_with('-') ? at->setting : "--" + replaced(at->setting, "_", "-");
        flag = recipe.engine == Engine::Trtllm && !at->setting.starts_with('-') ? trtllmFlagFor(own) : flag;
        if (isOneOf(own, {"env", "model", "model-path", "port", "host", "served-model-name"})) {
            continue;
        }
        if (at->basis == Location::Basis::Unresolved || contains(at->value, "…")) {
            unknown.push_back(at->setting);
        } else if (flag.empty()) {
            fileOnly.push_back(at->setting);
        } else if (own == "extra-args") {
            std::ranges::move(at->value.starts_with('[') ? argumentsOf(*at) : shell::splitArguments(at->value),
                              std::back_inserter(draft.flags));
        } else if (!written.values.contains(key)) {
            json::Writer writer;
            writeMapping(written, key, {}, writer);
            draft.addFlag(flag, {squeezed(replaced(writer.finish(), "\n", " "))});
        } else if (lowercase(at->value) == "true" && !contains(flag, ".")) { // A key within a flag needs its value.
            draft.addFlag(flag, {});
        } else if (lowercase(at->value) != "false" || at->setting.starts_with('-')) {
            draft.addFlag(flag, argumentsOf(*at));
        }
    }
    if (written.gaps.contains(section)) {
        unknown.emplace_back("further arguments");
    }
    if (!unknown.empty()) {
        draft.lose(fmt::format("{}, which the script works out as it runs.", listed(unknown)));
    }
    if (!fileOnly.empty()) {
        draft.lose(fmt::format("{}, which trtllm-serve takes only from a file.", listed(fileOnly)));
    }
}

void takeVariables(const Written& written, Draft& draft)
{
    std::vector<std::string> left;
    for (const auto& [key, at] : entriesIn(written, keyOf(EngineRole::Aggregated, "env"))) {
        const std::string variable = key.substr(key.rfind('.') + 1);
        // These choose which code runs, and a recipe may be anyone's.
        const bool loadsCode =
            variable.starts_with("LD_") || variable.ends_with("PATH") || variable.starts_with("PYTHONHOME");
        if (at->basis == Location::Basis::Unresolved || namesASecret(variable) || loadsCode) {
            left.push_back(variable);
        } else {
            draft.env[variable] = at->value;
        }
    }
    if (!left.empty()) {
        draft.lose(fmt::format("Variables that are secret, not known, or paths of another machine: {}.", listed(left)));
    }
}

std::string settingOf(const Recipe& recipe, Measured setting)
{
    const Effective* known = recipe.known(setting);
    return known == nullptr ? "" : known->value;
}

} // namespace

void takeServer(const Recipe& recipe, Draft& draft)
{
    draft.framework = draft.engine().empty() ? frameworkOf(recipe.engine) : draft.framework;
    const Worker* worker = recipe.worker(EngineRole::Aggregated);
    if (recipe.worker(EngineRole::Prefill) != nullptr || recipe.worker(EngineRole::Decode) != nullptr) {
        draft.framework = "separate prefill and decode workers";
        return;
    }
    takeFlags(recipe, draft);
    takeVariables(recipe.written, draft);
    if (const auto instances = worker != nullptr ? worker->instances : std::nullopt;
        instances && instances->value > 1) {
        draft.lose(fmt::format("{} of its {} workers: the plan starts one, under the whole load.", instances->value - 1,
                               instances->value));
    }
    if (const std::string image = settingOf(recipe, Measured::Container); !image.empty()) {
        draft.lose(fmt::format("The image, {}: the engine that is installed here runs.", image));
    }
    if (!recipe.patches.empty()) {
        draft.lose("The patches that the script applies to the engine.");
    }
}

void takeClient(const Recipe& recipe, Draft& draft)
{
    for (const auto& [setting, length] : {std::pair(Measured::Isl, &draft.isl), std::pair(Measured::Osl, &draft.osl)}) {
        *length = *length ? *length : asCount(parseNumber(settingOf(recipe, setting)));
    }
    if (const auto hasTemplate = recipe.sendsChats() ? true : parseBool(settingOf(recipe, Measured::ChatTemplate))) {
        draft.api = *hasTemplate ? Api::Chat : Api::Completions;
    }
    if (const auto multiple = recipe.count(Measured::PromptMultiplier); multiple && draft.requests.empty()) {
        draft.requests = fmt::format("{}x", multiple->value);
    } else if (const std::optional<Count>& prompts = recipe.prompts; prompts && draft.requests.empty()) {
        draft.requests = std::to_string(prompts->value);
    }
    draft.compareWith(recipe.replaysTraces() ? "agentic traces" : settingOf(recipe, Measured::Dataset),
                      settingOf(recipe, Measured::RangeRatio));
    for (const Measured setting : {Measured::CustomTokenizer, Measured::RequestExtras}) {
        if (const Effective* known = recipe.known(setting); known != nullptr && !known->at.isDefault()) {
            draft.lose(fmt::format("{}, {}.", info(setting).subject, known->value));
        }
    }
}

} // namespace sweepscope
