#include "core/recipes/measure.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// What a client does unless it is told otherwise. What is left out has no default, or none that is known.
struct ClientDefaults {
    std::map<Measured, std::string_view> settings;
    std::string_view prompts = {};
};

const ClientDefaults& defaultsOf(Client client)
{
    using Measured::ChatTemplate, Measured::ClientTokenizerMode, Measured::CustomTokenizer, Measured::Dataset,
        Measured::Isl, Measured::Osl, Measured::PromptMultiplier, Measured::RangeRatio, Measured::RequestExtras,
        Measured::RequestRate, Measured::WarmupMultiplier;
    const auto usual = [](std::map<Measured, std::string_view> own) {
        own.insert({{ChatTemplate, "false"},
                    {CustomTokenizer, "unset"},
                    {ClientTokenizerMode, "auto"},
                    {Dataset, "random"},
                    {RequestRate, "inf"}});
        return own;
    };
    // clang-format off
    static const std::map<Client, ClientDefaults> table{
        {Client::Unknown, {}},
        {Client::SaBench,
         {usual({{ChatTemplate, "true"}, {RangeRatio, "0.8"}, {PromptMultiplier, "10"}, {WarmupMultiplier, "2"}})}},
        {Client::Wrapper, {usual({})}},
        {Client::SingleNodeScript, {usual({{RangeRatio, "0.8"}})}},
        {Client::MultiNodeScript, {usual({{ChatTemplate, "true"}, {RangeRatio, "0.8"}})}},
        {Client::Replay, {{{RequestExtras, "unset"}}}},
        {Client::BenchmarkServing, {usual({{Dataset, "sharegpt"}, {Isl, "1024"}, {Osl, "128"}}), "1000"}},
        {Client::VllmBench,
         {usual({{Isl, "1024"}, {Osl, "128"}, {RangeRatio, "0"}, {RequestExtras, "unset"}}), "1000"}},
        {Client::SglangBench,
         {usual({{Dataset, "sharegpt"}, {Isl, "1024"}, {Osl, "1024"}, {RangeRatio, "0"}, {RequestExtras, "unset"}}),
          "1000"}},
        {Client::Aiperf, {usual({{ChatTemplate, "true"}, {RequestExtras, "unset"}})}},
    };
    // clang-format on
    return table.at(client);
}

/// Those of the flags and variables that are no measured setting.
std::shared_ptr<const std::map<std::string, std::string>> otherDefaultsOf(Client client)
{
    using Defaults = std::map<std::string, std::string>;
    const auto shared = [](Defaults defaults) { return std::make_shared<const Defaults>(std::move(defaults)); };
    // InferenceX's at the end of 2026, for a tree that lacks its scripts.
    static const auto inferencex = shared({{"CLIENT_BACKEND", "openai"},
                                           {"AIPERF_TRACE_IDLE_GAP_CAP_SECONDS", "300"},
                                           {"AIPERF_DATASET_WEKA_LIVE_ASSISTANT_RESPONSES", "0"},
                                           {"AIPERF_EXPERIMENTAL_FAST", "0"},
                                           {"AIPERF_UNSAFE_OVERRIDE", "false"},
                                           {"DURATION", "3600"}});
    static const std::map<Client, std::shared_ptr<const Defaults>> table{
        {Client::MultiNodeScript, inferencex},
        {Client::Replay, inferencex},
        {Client::VllmBench, shared({{"backend", "openai"},
                                    {"endpoint", "/v1/completions"},
                                    {"burstiness", "1"},
                                    {"random-prefix-len", "0"}})},
        {Client::BenchmarkServing,
         shared(
             {{"backend", "vllm"}, {"endpoint", "/v1/completions"}, {"burstiness", "1"}, {"random-prefix-len", "0"}})},
        {Client::SglangBench, shared({{"backend", "sglang"}})},
        {Client::Aiperf,
         shared({{"endpoint-type", "chat"}, {"synthetic-input-tokens-stddev", "0"}, {"output-tokens-stddev", "0"}})}};
    return table.contains(client) ? table.at(client) : nullptr;
}

/// "multi_node/srt_fixed_sequence.sh", wherever the checkout is mounted.
std::string scriptOfCommand(std::string_view command)
{
    for (const std::string_view word : split(command, " \t\n\"'")) {
        if (word.ends_with(".sh") || word.ends_with(".py")) {
            return lastComponents(word, 2);
        }
    }
    return {};
}

Client clientOfRecipe(const Recipe& recipe)
{
    const std::string type = recipe.textOf("benchmark.type");
    const std::string script = type == "custom" ? scriptOfCommand(recipe.textOf("benchmark.command")) : "";
    if (script.ends_with("srt_fixed_sequence.sh")) {
        return script.starts_with("single_node") ? Client::SingleNodeScript : Client::MultiNodeScript;
    }
    if (contains(script, "agentic")) {
        return Client::Replay;
    }
    return type == "sa-bench" ? Client::SaBench : Client::Unknown;
}

class ClientReader {
public:
    explicit ClientReader(Recipe& recipe)
        : m_recipe(recipe), m_written(recipe.written), m_isCustom(recipe.textOf("benchmark.type") == "custom")
    {
    }

    void read()
    {
        for (const MeasuredInfo& row : allMeasured()) {
            if (row.keys.front().starts_with("benchmark.")) {
                readSetting(row);
            }
        }
        nameScript();
        noteChatEndpoint();
        noteDatasetFile();
        m_recipe.prompts =
            countAt(firstWritten(m_written, keysAmong({"benchmark.num-prompts", "benchmark.env.NUM_PROMPTS"}),
                                 defaultsOf(m_recipe.client).prompts));
        if (m_recipe.client != Client::Unknown && !m_isCustom) {
            readConcurrencies();
        }
    }

private:
    /// A custom command gets the recipe's variables, and none of the sa-bench fields.
    std::vector<std::string> keysAmong(const std::vector<std::string_view>& all) const
    {
        const bool readsVariables =
            m_isCustom || m_recipe.client == Client::Replay || m_recipe.client == Client::Unknown;
        std::vector<std::string> keys(all.begin(), all.end());
        std::erase_if(keys, [&](const std::string& key) {
            return key.starts_with("benchmark.env.") ? !readsVariables : m_isCustom && key != "benchmark.type";
        });
        return keys;
    }

    std::string_view defaultOf(Measured setting) const
    {
        if (setting == Measured::ChatTemplate && m_recipe.client == Client::SingleNodeScript) {
            return m_recipe.speculates() ? "true" : "false";
        }
        const auto& defaults = defaultsOf(m_recipe.client).settings;
        return defaults.contains(setting) ? defaults.at(setting) : "";
    }

    void readSetting(const MeasuredInfo& row)
    {
        auto at = firstWritten(m_written, keysAmong(row.keys), defaultOf(row.setting));
        if (!at || (at->isDefault() && at->value.empty())) {
            return;
        }
        if (at->isDefault() && m_recipe.kind == Recipe::Kind::SrtSlurm) {
            at->setting = replaced(at->setting, "-", "_");
        }
        const std::string value = normalised(row, at->value);
        at->value = row.setting == Measured::ChatTemplate && at->basis == Location::Basis::Written ? value : at->value;
        m_recipe.settings[row.setting] = {value, *at};
    }

    static std::string normalised(const MeasuredInfo& row, const std::string& text)
    {
        if (row.setting == Measured::ChatTemplate) {
            return isOn(text) ? "true" : "false";
        }
        if (row.setting == Measured::RequestRate && isOneOf(lowercase(text), {"inf", ".inf", "infinity"})) {
            return "inf";
        }
        if (row.setting == Measured::RequestExtras) {
            return plainParameters(text);
        }
        return plainValue(text);
    }

    void nameScript()
    {
        const auto command = m_written.find("benchmark.command");
        if (const std::string script = m_isCustom && command ? scriptOfCommand(command->value) : "";
            command && !script.empty()) {
            Location at = *command;
            at.value = script;
            m_recipe.settings[Measured::Client] = {script, at};
        }
    }

    /// A chat endpoint applies the template on the server.
    void noteChatEndpoint()
    {
        if (const auto type = m_written.find("benchmark.endpoint-type"); type && m_recipe.client == Client::Aiperf) {
            m_recipe.settings[Measured::ChatTemplate] = {contains(type->value, "chat") ? "true" : "false", *type};
        }
        for (const std::string& key :
             keysAmong({"benchmark.backend", "benchmark.endpoint", "benchmark.env.CLIENT_BACKEND"})) {
            const auto at = m_written.find(key);
            const Effective* chat = m_recipe.known(Measured::ChatTemplate);
            if (at && (chat == nullptr || chat->value == "false") &&
                (contains(at->value, "chat") || at->basis == Location::Basis::Unresolved)) {
                m_recipe.settings[Measured::ChatTemplate] = {"true", *at};
            }
        }
    }

    /// Real prompts come from their file, and have lengths of their own.
    void noteDatasetFile()
    {
        const auto dataset = m_recipe.settings.find(Measured::Dataset);
        if (dataset == m_recipe.settings.end() || dataset->second.value.starts_with("random") || m_isCustom ||
            m_recipe.kind == Recipe::Kind::SrtSlurm) {
            return;
        }
        m_recipe.settings.erase(Measured::Isl);
        m_recipe.settings.erase(Measured::Osl);
        m_recipe.settings.erase(Measured::RangeRatio);
        if (const std::string path = m_recipe.textOf("benchmark.dataset-path");
            !path.empty() && path != dataset->second.value) {
            dataset->second.value += fmt::format(" {}", fileNameOf(path));
        }
    }

    void readConcurrencies()
    {
        const auto written = m_written.find("benchmark.concurrencies");
        if (!written || written->basis != Location::Basis::Written) {
            return;
        }
        std::vector<int> concurrencies;
        for (const std::string_view text : split(written->value, "x[], ")) {
            const auto concurrency = asCount(parseNumber(text));
            if (!concurrency) {
                return;
            }
            concurrencies.push_back(*concurrency);
        }
        m_recipe.concurrencies = std::move(concurrencies);
        m_recipe.ownConcurrencies = written;
    }

    Recipe& m_recipe;
    const Written& m_written;
    bool m_isCustom;
};

} // namespace

void measureClient(Recipe& recipe)
{
    if (recipe.client == Client::Unknown) {
        recipe.client = clientOfRecipe(recipe);
    }
    ClientReader(recipe).read();
    recipe.clientDefaults = otherDefaultsOf(recipe.client);
}

} // namespace sweepscope
