#include "core/model/canonical_names.h"
#include "core/recipes/inferencex/routing.h"
#include "core/recipes/measure.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

constexpr std::size_t mostPointsOfAnArm = 200;

/// Of the folders that have held the scripts, the newest that holds any: launchers look in no other.
std::optional<std::string> scriptFolder(const Route& route)
{
    using Folders = std::vector<std::string_view>;
    for (const std::string_view each : route.block.isAgentic
                                           ? Folders{"single_node/agentic/"}
                                           : Folders{"single_node/fixed_seq_len/", "single_node/", ""}) {
        std::string folder = fmt::format("{}benchmarks/{}", route.checkout.root, each);
        if (std::ranges::any_of(route.checkout.documents.startingWith(folder), [&folder](const std::string& path) {
                return path.ends_with(".sh") && path.find('/', folder.size()) == std::string::npos &&
                       fileNameOf(path) != libraryName;
            })) {
            return folder;
        }
    }
    return std::nullopt;
}

/// Without ".sh". Launchers try the framework's own script first.
std::vector<std::string> scriptNames(const Route& route)
{
    const Sweep& sweep = route.sweep;
    const std::string base =
        fmt::format("{}_{}_{}", sweep.modelPrefix, sweep.precision, canonical::familyOfRunner(sweep.runner));
    const std::string_view suffix = route.arm.spec == "mtp" ? "_mtp" : "";
    std::vector<std::string> names{fmt::format("{}_{}{}", base, sweep.framework, suffix)};
    if (!isOneOf(sweep.framework, {"trt", "atom"})) {
        names.push_back(fmt::format("{}{}", base, suffix));
    }
    return names;
}

/// Early trees have a script for Docker runners and one for Slurm, and either may get the job.
std::vector<std::string> scriptsByName(const Route& route, const std::string& folder)
{
    std::vector<std::string> found;
    for (const std::string& name : scriptNames(route)) {
        for (const std::string_view ending : {".sh", "_docker.sh", "_slurm.sh"}) {
            if (std::string path = fmt::format("{}{}{}", folder, name, ending); route.checkout.documents.has(path)) {
                found.push_back(std::move(path));
            }
        }
        if (!found.empty()) {
            break;
        }
    }
    return found;
}

std::vector<std::string> scriptsByLauncher(const Route& route)
{
    Checkout& checkout = route.checkout;
    std::vector<std::string> found;
    const Environment environment =
        environmentOf(route.sweep, route.block, route.arm, {route.arm.concurrencies.front()});
    for (const std::string& script : checkout.launchers.planFor(route.sweep.runner, environment).scripts) {
        if (fileNameOf(script) != libraryName) {
            found.push_back(checkout.root + script);
        }
    }
    return found;
}

void followPoints(const Route& route, const TextFilePtr& script)
{
    Checkout& checkout = route.checkout;
    const std::set<int> concurrencies(route.arm.concurrencies.begin(), route.arm.concurrencies.end());
    for (const int concurrency : concurrencies) {
        const auto launches = checkout.scripts.follow(
            script, {variablesOf(environmentOf(route.sweep, route.block, route.arm, {concurrency})),
                     &checkout.launchers.inheritedVariables()});
        if (!launches || (launches->servers.empty() && launches->calls.empty())) {
            route.leaveUnchecked(script->path(),
                                 launches ? "its script exits early, or starts no server or client that is known"
                                          : launches.error());
            continue;
        }
        Recipe recipe = launches->recipeOf(script, launches->servers, launches->lastCall());
        recipe.variant =
            describe(route.arm.labels) + (route.arm.offload == "none" ? "" : " with " + route.arm.offload + " offload");
        // Another script draws another curve.
        recipe.curve = script->path();
        recipe.askedConcurrency = concurrency;
        if (const auto server = recipe.written.sections.find("aggregated");
            launches->servers.size() == 1 && server != recipe.written.sections.end()) {
            recipe.written.values.emplace("resources.agg-workers", server->second.defaulting("workers", "1"));
        }
        measure(recipe, route.sweep.image);
        // Results are filed under the arm's concurrency, even where the script runs another.
        recipe.concurrencies = {concurrency};
        route.arm.recipes.push_back(std::move(recipe));
    }
    const LaunchPlan& plan = checkout.launchers.planFor(route.sweep.runner, environmentOf(route.sweep, route.block));
    route.addCheckpoints(plan, contains(script->text(), "MODEL_PATH") ? "MODEL_PATH" : "MODEL");
}

} // namespace

void followScript(const Route& route)
{
    if (route.arm.concurrencies.empty() || route.arm.concurrencies.size() > mostPointsOfAnArm) {
        route.leaveUnchecked(route.block.name, fmt::format("a search-space entry has no concurrency, or more than {}",
                                                           mostPointsOfAnArm));
        return;
    }
    const auto folder = scriptFolder(route);
    std::vector<std::string> paths = folder ? scriptsByName(route, *folder) : std::vector<std::string>();
    if (paths.empty()) {
        paths = scriptsByLauncher(route);
    }
    if (paths.empty() && folder) {
        route.arm.missing = {route.arm.reference, *folder + scriptNames(route).back() + ".sh",
                             fmt::format("there is no {}.sh", join(scriptNames(route), ".sh or "))};
    } else if (paths.empty()) {
        route.leaveUnchecked(route.block.name, "it is run by a shell script, and the tree holds none");
    }
    Checkout& checkout = route.checkout;
    for (const std::string& path : paths) {
        if (const TextFilePtr file = checkout.documents.text(path)) {
            followPoints(route, file);
        } else {
            route.leaveUnchecked(path, "the script could not be read");
        }
    }
}

} // namespace sweepscope
