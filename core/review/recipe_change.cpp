#include "core/review/recipe_change.h"

#include "core/sources/folder_tree.h"
#include "core/sources/git_tree.h"
#include "core/support/digest.h"

#include <QFileInfo>
#include <fmt/ranges.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// A script does more than can be read as settings. A YAML file may hold the variants of several blocks.
void addRecipe(const Recipe& recipe, Digest& digest)
{
    if (recipe.kind == Recipe::Kind::Script) {
        digest.add(recipe.file->text());
    }
    for (const auto& [key, at] : recipe.written.values) {
        digest.add(key);
        digest.add(at.value);
    }
    digest.add(fmt::format("{}", recipe.concurrencies));
}

/// Whatever the order of its arms.
std::multiset<std::uint64_t> fingerprintOf(const Sweep& sweep, const Block& block)
{
    std::multiset<std::uint64_t> arms;
    for (const Arm& arm : block.arms) {
        Digest digest;
        digest.add(fmt::format("{} {} {} {} {} {} {}", sweep.image ? sweep.image->value : "", sweep.model, sweep.runner,
                               sweep.precision, sweep.framework, arm.identity, arm.concurrencies));
        for (const Recipe& recipe : arm.recipes) {
            addRecipe(recipe, digest);
        }
        arms.insert(digest.value());
    }
    return arms;
}

} // namespace

bool SweepBlock::isNamedBy(const Finding& finding) const
{
    return finding.sweep == sweep->name && (finding.block.empty() || finding.block == block->name);
}

bool isHeldToSignOff(const LintReport& report)
{
    const LintedTree& tree = *report.trees.front();
    return tree.config.signOff.value_or(
        std::ranges::any_of(tree.recipes.sweeps, [](const Sweep& sweep) { return sweep.signOff.isRequired; }));
}

std::vector<SweepBlock> blocksOf(const LintReport& report)
{
    std::vector<SweepBlock> blocks;
    for (const Sweep& sweep : report.trees.front()->recipes.sweeps) {
        for (const Block& block : sweep.blocks) {
            blocks.push_back({&sweep, &block});
        }
    }
    return blocks;
}

std::vector<SweepBlock> changedBlocks(const LintReport& before, const LintReport& after)
{
    std::set<std::pair<std::string, std::multiset<std::uint64_t>>> known;
    for (const SweepBlock& each : blocksOf(before)) {
        known.emplace(each.name(), fingerprintOf(*each.sweep, *each.block));
    }
    std::vector<SweepBlock> changed = blocksOf(after);
    std::erase_if(changed, [&known](const SweepBlock& each) {
        return known.contains({each.name(), fingerprintOf(*each.sweep, *each.block)});
    });
    return changed;
}

} // namespace sweepscope
