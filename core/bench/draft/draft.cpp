#include "core/bench/draft/draft.h"

#include "core/support/lists.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <yaml-cpp/emitter.h>

namespace sweepscope {
namespace {

/// The program is never taken from a file.
const std::map<std::string_view, std::string_view>& programs()
{
    static const std::map<std::string_view, std::string_view> all{
        {"vllm", "vllm serve {{model}}"},
        {"sglang", "python3 -m sglang.launch_server --model-path {{model}}"},
        {"trt", "trtllm-serve {{model}}"},
        {llamaFramework, "llama-server -m {{model}}"},
        {simulatedFramework, defaultServer}};
    return all;
}

/// A flag and its values to a line.
std::string commandText(std::string_view program, const CommandLine& flags)
{
    std::string text = fmt::format("{} --port {{{{port}}}}", program);
    for (const std::string& word : flags) {
        text += word.starts_with('-') && !parseNumber(word) ? '\n' : ' ';
        text += shell::quotedLine({word});
    }
    return text;
}

void emitWorkload(const Draft& draft, YAML::Emitter& out)
{
    out << YAML::Key << "workload" << YAML::Flow << YAML::BeginMap;
    for (const auto& [key, length] : {std::pair("isl", draft.isl), std::pair("osl", draft.osl)}) {
        if (length && *length > 0) {
            out << YAML::Key << key << *length;
        }
    }
    if (const std::optional<Api> api = draft.api) {
        out << YAML::Key << "api" << std::string(name(*api));
    }
    if (!draft.ignoresEos) {
        out << YAML::Key << "ignore-eos" << false;
    }
    out << YAML::EndMap;
}

} // namespace

void Draft::lose(std::string sentence)
{
    addOnce(losses, std::move(sentence));
}

void Draft::addFlag(const std::string& flag, const CommandLine& values)
{
    const std::string key = canonicalKey(flag.substr(std::min(flag.find_first_not_of('-'), flag.size())));
    if (isOneOf(key, {"port", "host", "model", "model-path", "model-tag", "m", "served-model-name"})) {
        return;
    }
    if (namesASecret(key)) {
        lose(flag + ", which is a secret.");
    } else if (isOneOf(key, {"config", "extra-llm-api-options", "extra-engine-args"})) {
        lose(flag + ", which names a file of further options.");
    } else if (isOneOf(key, {"nnodes", "node-rank", "dist-init-addr", "headless"}) ||
               key.starts_with("disaggregation-")) {
        lose(flag + ": a plan starts one server, with one command.");
    } else {
        flags.push_back(flag);
        flags.insert(flags.end(), values.begin(), values.end());
    }
}

std::string Draft::engine() const
{
    const std::string last = framework.substr(framework.rfind('-') + 1);
    return programs().contains(last) ? last : "";
}

void Draft::compareWith(const std::string& dataset, const std::string& rangeRatio)
{
    if (!dataset.empty() && !dataset.starts_with("random")) {
        lose(
            fmt::format("The dataset, {}: prompts are random words, unless workload names a file to replay.", dataset));
    }
    // Some clients write a fixed length as 0, and others as 1.
    if (const double ratio = parseNumber(rangeRatio).value_or(0); ratio != 0 && ratio != 1) {
        lose(fmt::format("The range ratio, {}: every request has the same lengths.", rangeRatio));
    }
}

std::string Draft::text() const
{
    std::vector<std::string> all = losses;
    const std::string own = engine();
    if (own.empty()) {
        all.insert(all.begin(), fmt::format("The server: {}. Write its command under serve.",
                                            framework.empty() ? "its engine is not recorded"
                                                              : "no command is known for " + framework));
    } else if (own != framework) {
        all.insert(all.begin(), fmt::format("The rest of {}: only its engine is started.", framework));
    }
    if (!api) {
        all.emplace_back("Whether prompts had a chat template, which is not recorded. They get one here.");
    }
    YAML::Emitter out;
    const auto put = [&out](const char* key, const std::string& value) {
        if (!value.empty()) {
            out << YAML::Key << key << value;
        }
    };
    out << YAML::BeginMap << YAML::Key << "name" << "rerun";
    put("model", model);
    put("precision", precision);
    // An empty command is an error, where a missing one would start the simulator.
    out << YAML::Key << "serve";
    own.empty() ? out << "" : out << YAML::Literal << commandText(programs().at(own), flags);
    if (!env.empty()) {
        out << YAML::Key << "env" << YAML::BeginMap;
        for (const auto& [variable, value] : env) {
            out << YAML::Key << variable << YAML::DoubleQuoted << value;
        }
        out << YAML::EndMap;
    }
    emitWorkload(*this, out);
    if (!concurrencies.empty()) {
        out << YAML::Key << "conc" << YAML::Flow << YAML::BeginSeq;
        std::ranges::for_each(concurrencies, [&out](int concurrency) { out << concurrency; });
        out << YAML::EndSeq;
    }
    put("rate", rate ? exact(*rate) : "");
    put("requests", requests);
    put("dp-rank-roundrobin", ranks);
    out << YAML::EndMap;
    return headingOf(origin, all) + out.c_str() + '\n';
}

std::string headingOf(const std::string& origin, const std::vector<std::string>& losses)
{
    std::string text = fmt::format("# From {}.\n# {}\n", printable(origin),
                                   losses.empty() ? "All of it was carried over." : "Not carried over:");
    for (const std::string& loss : losses) {
        text += fmt::format("# - {}\n", printable(loss));
    }
    return text;
}

} // namespace sweepscope
