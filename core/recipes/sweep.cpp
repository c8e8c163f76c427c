#include "core/recipes/sweep.h"

#include "core/model/topology.h"

#include <algorithm>

namespace sweepscope {

std::size_t Arm::pointCount() const
{
    return rates * std::max<std::size_t>(std::set(concurrencies.begin(), concurrencies.end()).size(), 1);
}

RecipeList Block::recipes() const
{
    RecipeList all;
    for (const Arm& arm : arms) {
        for (const Recipe& recipe : arm.recipes) {
            all.push_back(&recipe);
        }
    }
    return all;
}

const Arm* Block::armOf(const Recipe* recipe) const
{
    const auto found = std::ranges::find_if(arms, [recipe](const Arm& arm) {
        return !std::less()(recipe, arm.recipes.data()) && std::less()(recipe, arm.recipes.data() + arm.recipes.size());
    });
    return found == arms.end() ? nullptr : &*found;
}

bool Sweep::uses(std::string_view path) const
{
    const auto isIt = [path](const TextFilePtr& file) { return file->path() == path; };
    return origin == path || std::ranges::any_of(blocks, [&isIt](const Block& block) {
               return std::ranges::any_of(block.recipes(), [&isIt](const Recipe* recipe) {
                   return isIt(recipe->file) || std::ranges::any_of(recipe->scripts, isIt);
               });
           });
}

std::string describe(const std::vector<RoleLabel>& labels)
{
    Topology topology;
    for (const RoleLabel& label : labels) {
        Role role;
        role.workers = label.workers.value;
        role.tp = label.tp.value;
        role.ep = label.ep.value;
        role.pp = label.pp.value;
        role.pcp = label.pcp.value;
        role.dpAttention = label.dpAttention.value != 0;
        if (label.role == EngineRole::Prefill) {
            topology.prefill = role;
        } else {
            topology.decode = role;
        }
    }
    return describe(topology);
}

Arm armFor(Recipe recipe)
{
    Arm arm;
    arm.at = Location::named(recipe.file, {}, recipe.name());
    arm.reference = arm.at;
    arm.identity = recipe.file->path() + ":" + recipe.variant;
    arm.concurrencies = recipe.concurrencies;
    arm.concurrenciesAt = recipe.ownConcurrencies.value_or(arm.at);
    arm.recipes.push_back(std::move(recipe));
    return arm;
}

} // namespace sweepscope
