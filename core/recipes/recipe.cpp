#include "core/recipes/recipe.h"

#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace sweepscope {

namespace {

constexpr std::array<std::string_view, 6> frameworks{"vllm", "sglang", "trt", "atom", "tokenspeed", ""};

} // namespace

std::string_view frameworkOf(Engine engine)
{
    return frameworks.at(static_cast<std::size_t>(engine));
}

Engine engineNamed(std::string_view name)
{
    const auto* found = std::ranges::find(frameworks, name == "trtllm" ? "trt" : name);
    return found == frameworks.end() ? Engine::Other : static_cast<Engine>(found - frameworks.begin());
}

std::string Recipe::name() const
{
    const std::string_view joint = kind == Kind::Script ? " at " : ":";
    return fmt::format("{}{}{}", fileNameOf(file->path()), variant.empty() ? "" : joint, variant);
}

const Effective* Recipe::known(Measured setting) const
{
    const auto found = settings.find(setting);
    return found == settings.end() || found->second.at.basis == Location::Basis::Unresolved ? nullptr : &found->second;
}

std::optional<Count> Recipe::count(Measured setting) const
{
    const Effective* effective = known(setting);
    const auto value = effective ? asCount(parseNumber(effective->value)) : std::nullopt;
    return value ? std::optional(Count{*value, effective->at}) : std::nullopt;
}

bool Recipe::speculates() const
{
    const Effective* speculation = known(Measured::Speculation);
    return speculation != nullptr && speculation->value != "none";
}

bool Recipe::replaysTraces() const
{
    const Effective* dataset = known(Measured::Dataset);
    return client == Client::Replay || (dataset != nullptr && contains(dataset->value, "trace")) ||
           !textOf("benchmark.mooncake-workload").empty() || !textOf("benchmark.trace-file").empty();
}

bool Recipe::sendsChats() const
{
    const Effective* chat = known(Measured::ChatTemplate);
    return client == Client::Replay ||
           (chat != nullptr && chat->value == "true" && (client == Client::Aiperf || contains(chat->at.value, "chat")));
}

std::string Recipe::textOf(std::string_view key) const
{
    const auto found = written.values.find(key);
    return found == written.values.end() || found->second.basis == Location::Basis::Unresolved ? ""
                                                                                               : found->second.value;
}

const Worker* Recipe::worker(EngineRole role) const
{
    const auto found = std::ranges::find(workers, role, &Worker::role);
    return found == workers.end() ? nullptr : &*found;
}

std::string describeConcurrencies(const std::set<int>& concurrencies)
{
    if (concurrencies.size() > 4) {
        return fmt::format("{}-{}", *concurrencies.begin(), *concurrencies.rbegin());
    }
    return fmt::format("{}", fmt::join(concurrencies, ", "));
}

std::string describe(const RecipeList& recipes)
{
    std::vector<std::string> names;
    std::set<std::string> seen;
    std::set<int> concurrencies;
    const Recipe* previous = nullptr;
    for (const Recipe* recipe : recipes) {
        concurrencies.insert(recipe->concurrencies.begin(), recipe->concurrencies.end());
        if (!seen.insert(recipe->name()).second) {
            continue;
        }
        // A script is named once for all its arms.
        const bool isSameScript =
            previous != nullptr && previous->file == recipe->file && recipe->kind == Recipe::Kind::Script;
        names.push_back(isSameScript ? recipe->variant : recipe->name());
        previous = recipe;
    }
    return joinAtMost(names, 12) +
           (concurrencies.empty() ? "" : fmt::format(" (concurrency {})", describeConcurrencies(concurrencies)));
}

} // namespace sweepscope
