#include "core/recipes/scripts/custom_client.h"

#include "core/recipes/measure.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::string_view variablePrefix = "benchmark.env.";

/// A setting stays where the recipe has it, unless the script makes something else of it.
void adoptCall(Recipe called, Recipe& recipe)
{
    measureClient(called);
    for (auto& [setting, effective] : called.settings) {
        const Effective* own = recipe.known(setting);
        const bool isUnresolved = effective.at.basis == Location::Basis::Unresolved;
        // The tokenizer is the model's own unless a variable names another, and that is compared as it is written.
        if (setting != Measured::Client && setting != Measured::CustomTokenizer &&
            (own == nullptr || (!isUnresolved && own->value != effective.value))) {
            recipe.settings[setting] = std::move(effective);
        }
    }
    recipe.prompts = recipe.prompts && !called.prompts ? recipe.prompts : called.prompts;
    recipe.client = recipe.client == Client::Unknown ? called.client : recipe.client;
}

/// InferenceX's library picks the traces by the model, and hands them to AIPerf.
void addDefaultTraces(std::size_t offset, Scripts::Start start, Scripts& scripts, Recipe& recipe)
{
    start.followsLibrary = true;
    const std::string script =
        fmt::format("source {}; resolve_trace_source; aiperf profile $TRACE_SOURCE_FLAG", libraryName);
    const auto launches = scripts.follow({{{"bash", offset}}, {{"-c", offset}}, {{script, offset}}}, start);
    const auto call = launches ? launches->lastCall() : std::nullopt;
    if (const auto name = call ? call->written.find("benchmark.dataset-name") : std::nullopt;
        name && name->basis == Location::Basis::Written) {
        const auto at = recipe.written.effective("benchmark.env.WEKA_LOADER_OVERRIDE", name->value);
        recipe.settings[Measured::Dataset] = {name->value, at.value_or(*name)};
    }
}

} // namespace

void followCustomClient(Recipe& recipe, const Environment& environment, Scripts& scripts)
{
    const auto command = recipe.written.find("benchmark.command");
    if (!command || recipe.textOf("benchmark.type") != "custom") {
        return;
    }
    Scripts::Start start{variablesOf(environment)};
    if (const Effective* chat = recipe.known(Measured::ChatTemplate);
        chat && recipe.client == Client::SingleNodeScript) {
        start.environment["USE_CHAT_TEMPLATE"] = {chat->value, shell::Text::nowhere};
    }
    for (const auto& [key, at] : recipe.written.values) {
        if (key.starts_with(variablePrefix)) {
            start.environment[key.substr(variablePrefix.size())] = scripts.textOf(at);
        }
    }
    const shell::Text text = scripts.textOf(*command);
    const auto launches = scripts.follow({{{"bash", text.offsetOf(0)}}, {{"-c", text.offsetOf(0)}}, {text}}, start);
    if (!launches) {
        return;
    }
    recipe.scripts = launches->scripts;
    if (!recipe.scripts.empty()) {
        auto defaults = scripts.defaultsOf(recipe.scripts.front());
        if (recipe.clientDefaults) {
            defaults.insert(recipe.clientDefaults->begin(), recipe.clientDefaults->end());
        }
        recipe.clientDefaults = std::make_shared<const std::map<std::string, std::string>>(std::move(defaults));
    }
    const auto call = launches->lastCall();
    if (!call) {
        return;
    }
    if (recipe.scripts.empty()) {
        // The recipe spells out its client's flags, which are then compared one by one.
        for (const char* key : {"benchmark.command", "benchmark.type"}) {
            recipe.written.values.erase(key);
        }
        recipe.written.add(call->written);
        recipe.client = call->client;
        measureClient(recipe);
    } else {
        adoptCall(launches->recipeOf(recipe.file, {}, call), recipe);
        if (call->client == Client::Replay && !recipe.known(Measured::Dataset)) {
            addDefaultTraces(text.offsetOf(0), std::move(start), scripts, recipe);
        }
    }
}

} // namespace sweepscope
