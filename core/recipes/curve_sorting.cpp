#include "core/recipes/curve_sorting.h"

#include "core/model/workload.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace sweepscope {
namespace {

/// Arms that measure alike, or that have been found to be one curve.
struct ArmGroup {
    std::vector<std::size_t> members;
    /// Each a deployment at a load.
    std::set<std::string> points;
};

std::string measurementOf(const Recipe& recipe, bool sweepsRate)
{
    std::string text;
    for (const auto& [setting, effective] : recipe.settings) {
        if (setting != Measured::RequestRate || !sweepsRate) {
            text += effective.value + '\n';
        }
    }
    for (const auto& [key, at] : recipe.written.values) {
        if (mayShapeRequests(key) && !isMeasuredKey(key)) {
            text += fmt::format("{}={}\n", key, at.value);
        }
    }
    return text;
}

void addPointsOf(const Recipe& recipe, bool sweepsRate, std::set<std::string>& points)
{
    // Recipes of one folder are meant for one curve, but for those that replay a trace at its own pace.
    if (recipe.kind == Recipe::Kind::SrtSlurm) {
        if (recipe.replaysTraces() && recipe.client != Client::Replay && recipe.concurrencies.empty()) {
            points.insert("trace");
        }
        return;
    }
    const Effective* rate = sweepsRate ? recipe.known(Measured::RequestRate) : nullptr;
    std::string deployment = rate ? rate->value : "";
    for (const Worker& worker : recipe.workers) {
        for (const auto& count : {worker.instances, worker.tp, worker.dp, worker.pp, worker.ep}) {
            deployment += fmt::format(" {}", count ? count->value : 0);
        }
    }
    for (const int concurrency : recipe.concurrencies.empty() ? std::vector{0} : recipe.concurrencies) {
        points.insert(fmt::format("{} {}", deployment, concurrency));
    }
}

Block blockFor(const Recipe& recipe)
{
    Block block;
    block.isl = recipe.count(Measured::Isl);
    block.osl = recipe.count(Measured::Osl);
    block.isAgentic = recipe.client == Client::Replay;
    block.isAccuracy = std::ranges::any_of(
        std::array{"gsm8k", "gpqa", "mmlu", "aime", "longbench", "eval"},
        [type = recipe.textOf("benchmark.type")](std::string_view task) { return contains(type, task); });
    block.sweepsRate = recipe.kind != Recipe::Kind::SrtSlurm;
    const Effective* dataset = block.sweepsRate ? recipe.known(Measured::Dataset) : nullptr;
    if (block.isl && block.osl) {
        block.name = shortName({{}, block.isl->value, block.osl->value});
    } else if (block.isAgentic) {
        block.name = "agentic-coding";
    } else {
        block.name = dataset ? dataset->value.substr(0, dataset->value.find(' ')) : recipe.textOf("benchmark.type");
    }
    return block;
}

std::vector<Block> curvesOf(Block head)
{
    std::vector<Arm> arms = std::exchange(head.arms, {});
    std::vector<ArmGroup> alike;
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < arms.size(); ++i) {
        const Recipe& recipe = arms[i].recipes.front();
        const auto [place, isNew] = places.try_emplace(measurementOf(recipe, head.sweepsRate), alike.size());
        ArmGroup& group = isNew ? alike.emplace_back() : alike[place->second];
        group.members.push_back(i);
        addPointsOf(recipe, head.sweepsRate, group.points);
    }
    std::vector<ArmGroup> curves;
    for (ArmGroup& group : alike) {
        const auto fitting = std::ranges::find_if(curves, [&group](const ArmGroup& curve) {
            return std::ranges::none_of(group.points,
                                        [&](const std::string& point) { return curve.points.contains(point); });
        });
        ArmGroup& curve = fitting == curves.end() ? curves.emplace_back() : *fitting;
        moveAll(group.members, curve.members);
        curve.points.merge(group.points);
    }
    std::vector<Block> blocks(curves.size(), head);
    for (std::size_t i = 0; i < curves.size(); ++i) {
        std::ranges::sort(curves[i].members);
        for (const std::size_t member : curves[i].members) {
            blocks[i].arms.push_back(std::move(arms[member]));
        }
    }
    return blocks;
}

} // namespace

void Workloads::add(const std::string& series, Arm arm)
{
    Block block = blockFor(arm.recipes.front());
    const auto [place, isNew] =
        m_places.try_emplace({block.isAccuracy ? arm.identity : series, block.name}, m_blocks.size());
    (isNew ? m_blocks.emplace_back(std::move(block)) : m_blocks[place->second]).arms.push_back(std::move(arm));
}

std::vector<Block> Workloads::curves()
{
    std::vector<Block> all;
    for (Block& workload : m_blocks) {
        std::ranges::move(curvesOf(std::move(workload)), std::back_inserter(all));
    }
    return all;
}

} // namespace sweepscope
