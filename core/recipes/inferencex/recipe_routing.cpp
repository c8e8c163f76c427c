#include "core/recipes/inferencex/routing.h"
#include "core/recipes/labels/role_fit.h"
#include "core/recipes/measure.h"
#include "core/recipes/scripts/custom_client.h"
#include "core/recipes/srt_slurm/srt_recipe.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::string_view clonePrefix = "recipes/";

std::string_view pathOf(const Location& reference)
{
    return std::string_view(reference.value).substr(0, reference.value.find(':'));
}

std::string selectorOf(const Location& reference)
{
    return reference.value.substr(std::min(pathOf(reference).size() + 1, reference.value.size()));
}

/// The acceptance length that the launcher writes into the recipe.
void injectAcceptance(const Arm& arm, Recipe& recipe)
{
    const auto enabled = arm.variables.find("SYNTHETIC_ACCEPTANCE");
    if (enabled == arm.variables.end() || lowercase(enabled->second.value) != "true" || !recipe.speculates()) {
        return;
    }
    const auto length = arm.variables.find("SYNTHETIC_ACCEPTANCE_LENGTH");
    Location at = (length == arm.variables.end() ? enabled : length)->second;
    at.basis = parseNumber(at.value) ? Location::Basis::Written : Location::Basis::Unresolved;
    recipe.settings[Measured::Acceptance] = {plainValue(at.value), at};
}

/// Later trees set the golden length themselves, at launch.
void leaveAcceptanceToLauncher(Recipe& recipe)
{
    const auto acceptance = recipe.settings.find(Measured::Acceptance);
    if (acceptance != recipe.settings.end() && acceptance->second.value == "none") {
        acceptance->second = {std::string(goldenAcceptance),
                              acceptance->second.at.defaulting("acceptance", goldenAcceptance)};
    }
}

bool mentions(std::string_view script, std::string_view key)
{
    const auto words = split(script, " \t\n/|^$*.:\"'\\()[]{}+#@,;=");
    return isAmong(key, words) &&
           (contains(script, fmt::format("{}:", key)) || contains(script, fmt::format("{})", key)));
}

/// A value that a launcher rewrites with sed is not the one that runs.
void forgetRewritten(const Route& route, const std::vector<std::string>& edits, Recipe& recipe)
{
    for (auto& [key, at] : recipe.written.values) {
        const bool isRewritten = std::ranges::any_of(edits, [&name = at.setting](const std::string& edit) {
            return contains(edit, name) && mentions(edit, name);
        });
        if (isRewritten && (isMeasuredKey(key) || key.ends_with("concurrencies") || key.ends_with("max-model-len"))) {
            at.basis = Location::Basis::Unresolved;
            route.leaveUnchecked(fmt::format("{} of {}", at.setting, recipe.name()), "a launcher rewrites it");
        }
    }
}

void readRecipes(const Route& route, const Document& document, const Document* shared,
                 const std::vector<std::string>& edits)
{
    const std::string& reference = route.arm.reference.value;
    if (!document.root || !isSrtRecipe(*document.root)) {
        route.leaveUnchecked(reference,
                             document.root ? "the file is no srt-slurm recipe" : "the recipe could not be read");
        return;
    }
    auto recipes = readSrtRecipes(document, selectorOf(route.arm.reference), shared, route.sweep.repeatedKeys);
    if (!recipes) {
        route.arm.missing = {route.arm.reference, document.file->path(), recipes.error()};
        return;
    }
    const bool launcherSimulates =
        route.arm.reference.setting == "srt-recipe" ||
        route.checkout.documents.has(route.checkout.root + "infx/srt_slurm/synthetic_acceptance.py");
    for (Recipe& recipe : *recipes) {
        forgetRewritten(route, edits, recipe);
        recipe.concurrencies = route.arm.concurrencies;
        measure(recipe, route.sweep.image);
        injectAcceptance(route.arm, recipe);
        if (launcherSimulates && route.block.isAgentic) {
            leaveAcceptanceToLauncher(recipe);
        }
    }
    route.arm.recipes = std::move(*recipes);
}

/// At the highest concurrency, where too few prompts would show.
void followClients(const Route& route)
{
    for (Recipe& recipe : route.arm.recipes) {
        const int highest = recipe.concurrencies.empty() ? 1 : std::ranges::max(recipe.concurrencies);
        followCustomClient(recipe, environmentOf(route.sweep, route.block, route.arm, {highest}),
                           route.checkout.scripts);
    }
}

void readConfigFile(const Route& route, const Document& document, const LaunchPlan& plan)
{
    readRecipes(route, document, nullptr, plan.edits);
    followClients(route);
    // The launcher gives an alias its path.
    if (std::ranges::any_of(route.arm.recipes,
                            [](const Recipe& recipe) { return !recipe.textOf("model.path").starts_with("hf:"); })) {
        route.addCheckpoints(plan, "MODEL_PATH");
    }
}

std::string recipesFolderOf(const Route& route)
{
    return fmt::format("{}benchmarks/{}_node/srt-slurm-recipes/", route.checkout.root,
                       route.sweep.isMultinode ? "multi" : "single");
}

std::string placeOfSrtRecipe(const Route& route, const std::string& folder, const Location& reference)
{
    return folder.empty()
               ? route.checkout.root + std::string(pathOf(reference))
               : recipesFolderOf(route) + replaced(fmt::format("{}/{}", folder, pathOf(reference)), "//", "/");
}

/// Where the checkout's copy of the recipe would be, the likeliest place first.
std::vector<std::string> localPlaces(const Route& route, const LaunchPlan& plan)
{
    const std::string path(pathOf(route.arm.reference));
    const std::string& root = route.checkout.root;
    std::vector<std::string> places;
    // A later copy overwrites an earlier one.
    for (const LaunchPlan::Copy& copy : plan.copies) {
        if (path == copy.to || path.starts_with(copy.to + "/")) {
            places.insert(places.begin(), root + copy.from + path.substr(copy.to.size()));
        }
    }
    if (path.starts_with(clonePrefix)) {
        places.push_back(
            fmt::format("{}benchmarks/multi_node/srt-slurm-recipes/{}", root, path.substr(clonePrefix.size())));
    }
    if (contains(path, "/")) {
        places.push_back(root + path);
    }
    return places;
}

bool holdsRecipes(const Documents& documents, std::string_view folder)
{
    return std::ranges::any_of(documents.startingWith(std::string(folder) + "/"),
                               [folder](const std::string& path) { return folderOf(path) == folder; });
}

/// A single-node file holds the variants of many arms, and each point runs the one that fits it.
void keepFittingVariants(Arm& arm)
{
    for (Recipe& recipe : arm.recipes) {
        if (const auto concurrency = countAt(recipe.written.find("benchmark.env.CONC"))) {
            recipe.concurrencies = {concurrency->value};
            recipe.ownConcurrencies = concurrency->at;
        }
        // Its client applies the chat template only with speculation, which is a series of its own.
        recipe.curve = recipe.speculates() ? "speculative" : "";
    }
    const auto narrow = [&arm](const auto& fits) {
        if (std::ranges::any_of(arm.recipes, fits)) {
            std::erase_if(arm.recipes, std::not_fn(fits));
        }
    };
    narrow([&arm](const Recipe& recipe) { return roleMisfitsOf(arm, recipe).empty(); });
    narrow([&arm](const Recipe& recipe) {
        const auto offload = recipe.written.find("benchmark.env.KV_OFFLOADING");
        return !offload || offload->value == arm.offload;
    });
    narrow([&arm](const Recipe& recipe) { return recipe.speculates() == (arm.spec != "none"); });
    narrow([&arm](const Recipe& recipe) {
        return !recipe.ownConcurrencies || isAmong(recipe.concurrencies.front(), arm.concurrencies);
    });
}

} // namespace

void Route::leaveUnchecked(std::string what, std::string reason) const
{
    addOnce(arm.omissions, {std::move(what), std::move(reason)});
}

void Route::addCheckpoints(const LaunchPlan& plan, const std::string& variable) const
{
    for (const Location& checkpoint : plan.checkpoints) {
        if (checkpoint.setting == variable) {
            addClaim(arm.given, Subject::Checkpoint, checkpoint, Severity::Warning);
        }
    }
}

void followConfigFile(const Route& route)
{
    Checkout& checkout = route.checkout;
    const LaunchPlan& plan = checkout.launchers.planFor(route.sweep.runner, environmentOf(route.sweep, route.block));
    const std::vector<std::string> places = localPlaces(route, plan);
    const std::string path(pathOf(route.arm.reference));
    for (const std::string& place : places) {
        if (checkout.documents.has(place)) {
            readConfigFile(route, checkout.documents.yaml(place), plan);
            return;
        }
    }
    if (checkout.external) {
        // The user may name the clone or its recipes folder.
        for (const std::string& place : {path, path.substr(path.find('/') + 1)}) {
            if (checkout.external->has(place)) {
                readConfigFile(route, checkout.external->yaml(place), plan);
                return;
            }
        }
    }
    if (!places.empty() && holdsRecipes(checkout.documents, folderOf(places.front()))) {
        route.arm.missing = {route.arm.reference, places.front(), "its folder is in this tree, but the file is not"};
    } else if (!contains(path, "/")) {
        followMultiNodeScripts(route);
    } else {
        route.leaveUnchecked(route.arm.reference.value,
                             checkout.external
                                 ? "the recipe is neither in this tree nor in the given srt-slurm checkout"
                                 : "the recipe is in srt-slurm, whose checkout was not given");
    }
}

void followSrtRecipe(const Route& route, const std::string& folder)
{
    Documents& documents = route.checkout.documents;
    const std::string path = placeOfSrtRecipe(route, folder, route.arm.reference);
    if (documents.has(path)) {
        const std::string fragments = route.checkout.root + "configs/srt-recipes/";
        const std::string scenario = route.block.isAgentic ? "agentic" : "fixed-sequence";
        std::string shared =
            fmt::format("{}{}-{}.yaml", fragments, scenario, route.sweep.isMultinode ? "multi" : "single");
        shared = documents.has(shared) ? shared : fragments + scenario + ".yaml";
        readRecipes(route, documents.yaml(path), documents.has(shared) ? &documents.yaml(shared) : nullptr, {});
        route.arm.runsOneVariant = true;
        if (!route.sweep.isMultinode) {
            keepFittingVariants(route.arm);
        }
        followClients(route);
    } else if (documents.startingWith(recipesFolderOf(route)).empty()) {
        route.leaveUnchecked(route.arm.reference.value, "the tree holds no recipes");
    } else {
        route.arm.missing = {route.arm.reference, path, "the file does not exist"};
    }
}

void followEvalRecipe(const Route& route, const std::string& folder)
{
    Documents& documents = route.checkout.documents;
    Arm& arm = route.arm;
    if (!arm.evalReference || documents.startingWith(recipesFolderOf(route)).empty()) {
        return;
    }
    const std::string path = placeOfSrtRecipe(route, folder, *arm.evalReference);
    if (!documents.has(path)) {
        arm.missingEval = {*arm.evalReference, path, "the file does not exist"};
    } else if (const Document& document = documents.yaml(path); document.root) {
        const auto recipes =
            readSrtRecipes(document, selectorOf(*arm.evalReference), nullptr, route.sweep.repeatedKeys);
        if (!recipes) {
            arm.missingEval = {*arm.evalReference, path, recipes.error()};
        } else if (route.sweep.isMultinode) {
            std::ranges::transform(*recipes, std::back_inserter(arm.evalVariants), &Recipe::name);
        }
    }
}

} // namespace sweepscope
