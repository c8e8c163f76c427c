#include "core/lint/rule.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sweepscope {
namespace {

void checkScript(const Arm& arm, Inspection& inspection)
{
    for (const Recipe& recipe : arm.recipes) {
        if (const auto runs = countAt(recipe.ownConcurrencies);
            runs && recipe.askedConcurrency && runs->value != *recipe.askedConcurrency) {
            inspection.report(Severity::Error, {&recipe},
                              fmt::format("the client runs at concurrency {} instead", runs->value),
                              {runs->at, arm.concurrenciesAt});
        }
    }
}

void checkRecipes(const Arm& arm, Inspection& inspection)
{
    const std::set<int> listed(arm.concurrencies.begin(), arm.concurrencies.end());
    std::set<int> run;
    RecipeList recipes;
    std::vector<Location> locations;
    for (const Recipe& recipe : arm.recipes) {
        run.insert(recipe.concurrencies.begin(), recipe.concurrencies.end());
        recipes.push_back(&recipe);
        addOnce(locations, recipe.ownConcurrencies.value_or(arm.at));
    }
    locations.push_back(arm.concurrenciesAt);
    std::vector<int> neverRun;
    std::vector<int> unlisted;
    std::ranges::set_difference(listed, run, std::back_inserter(neverRun));
    std::ranges::set_difference(run, listed, std::back_inserter(unlisted));
    if (!neverRun.empty()) {
        inspection.report(
            Severity::Error, recipes,
            fmt::format("concurrency {}, which the master config lists, never runs", fmt::join(neverRun, ", ")),
            locations);
    } else if (!unlisted.empty()) {
        inspection.report(
            Severity::Warning, recipes,
            fmt::format("concurrency {} runs though the master config does not list it", fmt::join(unlisted, ", ")),
            locations);
    }
}

void checkConcurrencyMismatch(Inspection& inspection)
{
    for (const Arm& arm : inspection.block().arms) {
        if (arm.recipes.empty() || arm.concurrencies.empty() || arm.runsOneVariant) {
            continue;
        }
        if (arm.recipes.front().askedConcurrency) {
            checkScript(arm, inspection);
        } else if (std::ranges::all_of(arm.recipes,
                                       [](const Recipe& recipe) { return recipe.ownConcurrencies.has_value(); })) {
            checkRecipes(arm, inspection);
        }
    }
}

} // namespace

extern const Rule concurrencyMismatch{
    .id = "concurrency-mismatch",
    .severity = "error; warning if the recipe only adds points",
    .catches = "A recipe or script runs other concurrencies than its search-space entry lists",
    .why = "The recipe or script decides what runs; the master config only labels it.",
    .fix = "Make the two lists agree.",
    .details = "An entry that selects several variants is compared with all of them together. Agentic recipes take "
               "their concurrency from the entry, and cannot differ.",
    .check = checkConcurrencyMismatch,
};

} // namespace sweepscope
