#include "core/recipes/measure.h"
#include "core/support/numbers.h"

#include <fmt/format.h>

#include <cmath>

namespace sweepscope {
namespace {

std::optional<Count> toggleAt(const std::optional<Location>& at)
{
    if (!at || at->basis == Location::Basis::Unresolved) {
        return std::nullopt;
    }
    return Count{isOn(at->value) ? 1 : 0, *at};
}

std::optional<Count> product(const std::optional<Count>& a, const std::optional<Count>& b, const Location& at)
{
    const auto value = a && b ? asCount(static_cast<double>(a->value) * b->value) : std::nullopt;
    return value ? std::optional(Count{*value, at}) : std::nullopt;
}

/// vLLM takes "32k" for 32,000, and "32K" for 32,768.
std::optional<Count> tokensAt(const std::optional<Location>& at)
{
    static const std::map<char, double> units{{'k', 1e3}, {'K', 1 << 10}, {'m', 1e6}, {'M', 1 << 20}};
    if (!at || at->value.empty() || !units.contains(at->value.back())) {
        return countAt(at);
    }
    const auto number = parseNumber(at->value.substr(0, at->value.size() - 1));
    const auto tokens = number ? asCount(std::floor(*number * units.at(at->value.back()))) : std::nullopt;
    return tokens && at->basis == Location::Basis::Written ? std::optional(Count{*tokens, *at}) : std::nullopt;
}

std::optional<Effective> writtenOnly(const std::optional<Location>& at)
{
    return at && at->basis == Location::Basis::Written ? std::optional(Effective{at->value, *at}) : std::nullopt;
}

void readAllocation(const Written& written, Worker& worker)
{
    const std::string_view role = worker.role == EngineRole::Aggregated ? "agg" : name(worker.role);
    worker.instances = countAt(written.find(fmt::format("resources.{}-workers", role)));
    worker.gpus = countAt(written.find(fmt::format("resources.gpus-per-{}", role)));
    const auto nodes = countAt(written.find(fmt::format("resources.{}-nodes", role)));
    if (worker.gpus || !nodes || nodes->value == 0 || !worker.instances || worker.instances->value == 0) {
        return;
    }
    if (const auto all = product(nodes, countAt(written.find("resources.gpus-per-node")), nodes->at)) {
        worker.gpus = {all->value / worker.instances->value, all->at};
    }
}

void readExperts(const Recipe& recipe, Worker& worker)
{
    const auto flag = [&](std::string_view key, std::string_view fallback) {
        return recipe.written.effective(keyOf(worker.role, key), fallback);
    };
    const auto enabled = toggleAt(flag("enable-expert-parallel", "false"));
    if (recipe.engine == Engine::Vllm || recipe.engine == Engine::Atom) {
        if (enabled) {
            worker.ep = enabled->value == 0 ? Count{1, enabled->at} : product(worker.tp, worker.dp, enabled->at);
        }
        return;
    }
    worker.ep = countAt(flag("expert-parallel-size", "1"));
    if (const auto backend = flag("moe-a2a-backend", "none"); backend && recipe.engine == Engine::Sglang) {
        worker.epFollowsTp = backend->value != "none" || recipe.written.find(keyOf(worker.role, "enable-ep-moe")) ||
                             recipe.written.find(keyOf(worker.role, "enable-deepep-moe"));
    }
}

bool addsRanksForDp(Engine engine)
{
    return engine == Engine::Vllm || engine == Engine::Tokenspeed;
}

void countRanks(Engine engine, Worker& worker)
{
    const bool dividesGroup = !addsRanksForDp(engine) && (!worker.dpAttention || worker.dpAttention->value != 0);
    worker.replicas = worker.dp && !dividesGroup ? worker.dp->value : 1;
    if (!worker.tp || !worker.dp || (!worker.dpAttention && worker.dp->value > 1)) {
        return;
    }
    const Location& at = worker.replicas > 1 ? worker.dp->at : worker.tp->at;
    worker.ranks = product(product(worker.tp, Count{worker.replicas, at}, at), worker.pp, at);
    // SGLang's context-parallel ranks lie within its TP group.
    worker.ranks = engine == Engine::Vllm ? product(worker.ranks, worker.pcp, at) : worker.ranks;
}

Worker workerOf(const Recipe& recipe, EngineRole role)
{
    const auto flag = [&](std::string_view key, std::string_view fallback) {
        return recipe.written.effective(keyOf(role, key), fallback);
    };
    Worker worker;
    worker.role = role;
    worker.contextLimit = tokensAt(flag("max-model-len", ""));
    worker.container = writtenOnly(flag("container", ""));
    if (recipe.kind != Recipe::Kind::SrtSlurm) {
        worker.checkpoint =
            writtenOnly(firstWritten(recipe.written, {keyOf(role, "model-path"), keyOf(role, "model")}, ""));
    }
    readAllocation(recipe.written, worker);
    if (recipe.engine == Engine::Other) {
        return worker;
    }
    worker.tp = countAt(flag("tensor-parallel-size", "1"));
    if (recipe.engine == Engine::Atom && worker.tp && worker.tp->at.isDefault()) {
        worker.tp = worker.gpus;
    }
    worker.dp = countAt(flag("data-parallel-size", "1"));
    worker.pp = countAt(flag("pipeline-parallel-size", "1"));
    worker.dcp = countAt(flag("decode-context-parallel-size", "1"));
    worker.pcp = countAt(flag("prefill-context-parallel-size", "1"));
    if (const auto groups = countAt(flag("attn-dp-size", "1")); groups && groups->value > 1) {
        worker.dpAttention = {1, groups->at};
    } else if (!addsRanksForDp(recipe.engine)) {
        worker.dpAttention = toggleAt(flag("enable-dp-attention", "false"));
    } else if (worker.dp) {
        worker.dpAttention = {worker.dp->value > 1 ? 1 : 0, worker.dp->at};
    }
    readExperts(recipe, worker);
    countRanks(recipe.engine, worker);
    return worker;
}

} // namespace

void measureWorkers(Recipe& recipe)
{
    for (const EngineRole role : {EngineRole::Prefill, EngineRole::Decode, EngineRole::Aggregated}) {
        if (recipe.written.sections.contains(name(role))) {
            recipe.workers.push_back(workerOf(recipe, role));
        }
    }
}

} // namespace sweepscope
