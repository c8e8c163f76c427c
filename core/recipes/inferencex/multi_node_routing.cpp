#include "core/model/canonical_names.h"
#include "core/recipes/commands/command_flags.h"
#include "core/recipes/inferencex/routing.h"
#include "core/recipes/measure.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// The runner's launchers, each of which may get the job; and for a tree without them, the script that they would name.
std::vector<std::string> startsOf(const Route& route)
{
    const Sweep& sweep = route.sweep;
    const auto launchers = route.checkout.launchers.launchersOf(sweep.runner);
    std::vector<std::string> paths(launchers.begin(), launchers.end());
    paths.push_back(fmt::format("{}benchmarks/multi_node/{}{}_{}_{}_{}.sh", route.checkout.root,
                                route.block.isAgentic ? "agentic/" : "", sweep.modelPrefix, sweep.precision,
                                canonical::familyOfRunner(sweep.runner), sweep.framework));
    return paths;
}

/// llm-d starts both roles by one command, to which a Python snippet adds the flags of the arm's CONFIG_FILE.
void addLlmdRoles(const Route& route, const Launches::Server& server, Recipe& recipe)
{
    const std::string path = route.checkout.root + "benchmarks/multi_node/llm-d-recipes/" + route.arm.reference.value;
    const Document document = route.checkout.documents.has(path) ? route.checkout.documents.yaml(path) : Document();
    if (!document.root) {
        return;
    }
    recipe.engine = server.engine;
    recipe.scripts.push_back(document.file);
    for (const EngineRole role : {EngineRole::Prefill, EngineRole::Decode}) {
        const std::string section(name(role));
        const yaml::Entry* own = document.root->find(section);
        if (!own) {
            continue;
        }
        shell::Words flags = shell::splitWords(tracedText(*document.file, (*own->value)["extra-args"]));
        flags.insert(flags.begin(), {{section, document.file->offsetOf(own->keyPosition)}});
        addFlags(flags, {}, section, shell::Sources(document.file), recipe.written);
        for (const std::string_view key : {"tp", "env"}) {
            if (const yaml::Entry* entry = own->value->find(key)) {
                recipe.written.addYaml(keyOf(role, canonicalKey(key)), document.file, *entry);
            }
        }
        Written common = server.written.inRole(role);
        common.gaps.erase(section);
        recipe.written.add(std::move(common));
    }
}

/// AMD's scripts take the method of speculation from a table that Python reads, and the draft length from the arm.
void addDraftLength(const Route& route, Recipe& recipe)
{
    const auto gap = recipe.written.gaps.find("decode");
    const auto size = route.arm.variables.find("DECODE_MTP_SIZE");
    if (gap == recipe.written.gaps.end() || size == route.arm.variables.end() || !countAt(size->second)) {
        return;
    }
    Location method = size->second;
    method.value = method.value == "0" ? "none" : "mtp";
    recipe.written.values.insert_or_assign("decode.speculative-algorithm", method);
    recipe.written.values.insert_or_assign("decode.speculative-num-steps", size->second);
}

Recipe recipeOfCall(const Route& route, const Launches& launches, const TextFilePtr& script, const Launches::Call& call)
{
    std::vector<Launches::Server> servers = launches.servers;
    // A server whose role cannot be told may be either.
    std::erase_if(servers, [&route](const Launches::Server& server) {
        return server.role() == EngineRole::Aggregated && route.arm.labels.size() > 1;
    });
    Recipe recipe = launches.recipeOf(script, servers, call);
    if (servers.empty() && !launches.servers.empty()) {
        addLlmdRoles(route, launches.servers.front(), recipe);
    }
    addDraftLength(route, recipe);
    recipe.variant = describe(route.arm.labels);
    // The client applies the chat template only with speculation, which is a series of its own.
    recipe.curve = route.arm.spec;
    recipe.concurrencies = route.arm.concurrencies;
    measure(recipe, route.sweep.image);
    return recipe;
}

void addRecipes(const Route& route, const Launches& launches, const TextFilePtr& start)
{
    const auto isOwn = [](const TextFilePtr& each) { return contains(each->path(), "benchmarks/"); };
    const auto own = std::ranges::find_if(launches.scripts, isOwn);
    const TextFilePtr& script = isOwn(start) || own == launches.scripts.end() ? start : *own;
    // By concurrency. Several ways may lead to the client.
    std::map<std::string, Launches> points;
    // Where the scripts' choice of client cannot be decided, it is that of the scenario.
    const auto fits = [&route](const Launches::Call& call) {
        return (call.client == Client::Replay) == route.block.isAgentic;
    };
    const bool hasFitting = std::ranges::any_of(launches.calls, fits);
    for (const Launches::Call& call : launches.calls) {
        if (hasFitting && !fits(call)) {
            continue;
        }
        points[call.written.find("benchmark.concurrencies").value_or(Location()).value].calls.push_back(call);
    }
    for (const auto& [concurrency, ways] : points) {
        if (const auto call = ways.lastCall()) {
            route.arm.recipes.push_back(recipeOfCall(route, launches, script, *call));
        }
    }
    std::ranges::sort(route.arm.recipes, {}, &Recipe::concurrencies);
}

} // namespace

void followMultiNodeScripts(const Route& route)
{
    Checkout& checkout = route.checkout;
    const Scripts::Start start{variablesOf(environmentOf(route.sweep, route.block, route.arm, route.arm.concurrencies)),
                               &checkout.launchers.inheritedVariables()};
    std::string reason = "the tree holds no multi-node script that leads to its client";
    for (const std::string& path : startsOf(route)) {
        const TextFilePtr file = checkout.documents.has(path) ? checkout.documents.text(path) : nullptr;
        const auto launches = file ? checkout.scripts.follow(file, start) : Launches();
        if (!launches) {
            reason = launches.error();
        } else if (!launches->calls.empty()) {
            addRecipes(route, *launches, file);
            return;
        }
    }
    route.leaveUnchecked(route.block.name, reason);
}

} // namespace sweepscope
