#include "core/recipes/inferencex/master_config.h"

#include "core/model/workload.h"
#include "core/recipes/inferencex/arm_labels.h"
#include "core/recipes/inferencex/golden_curves.h"
#include "core/recipes/inferencex/master_claims.h"
#include "core/recipes/repeated_keys.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace sweepscope {
namespace {

using yaml::Node;

/// Aliases can make a small file list a vast number of arms, and each is resolved in full.
constexpr std::size_t mostArms = 20'000;
constexpr std::size_t mostMasterValues = 1'000'000;
/// Each is compared with all the others.
constexpr std::size_t mostRecipesOfABlock = 2'000;

class MasterReader {
public:
    MasterReader(const Document& master, Checkout& checkout, RecipeTree& result)
        : m_master(master), m_checkout(checkout), m_result(result)
    {
    }

    /// Empty while it is within its limits.
    std::string_view excess() const
    {
        if (m_arms > mostArms) {
            return "more than 20,000 search-space entries";
        }
        if (m_values > mostMasterValues) {
            return "its recipes hold more than a million values";
        }
        return m_recipesOfBlock > mostRecipesOfABlock ? "more than 2,000 recipes in one block" : "";
    }

    void readSweep(const yaml::Entry& entry)
    {
        const Node& written = *entry.value;
        Sweep sweep = headOf(entry);
        readBlocks(written, written["seq-len-configs"], "", sweep);
        for (const yaml::Entry* scenario : written["scenarios"].effectiveEntries()) {
            readBlocks(written, *scenario->value, scenario->key, sweep);
        }
        if (sweep.blocks.empty() && excess().empty()) {
            sweep.omissions.push_back({"the whole sweep", "it has no seq-len-configs or scenarios"});
        }
        if (std::ranges::any_of(sweep.blocks, &Block::isAgentic)) {
            sweep.goldenCurves = goldenCurvesOf(sweep, m_checkout.documents, m_checkout.root);
        }
        addNameClaims(sweep);
        sweep.signOff = m_checkout.signOff.of(sweep.name);
        m_result.sweeps.push_back(std::move(sweep));
    }

private:
    Sweep headOf(const yaml::Entry& entry) const
    {
        const Node& written = *entry.value;
        Sweep sweep;
        sweep.name = entry.key;
        sweep.at = Location::named(m_master.file, entry.keyPosition, entry.key);
        sweep.origin = m_master.file->path();
        sweep.image = locate(m_master.file, written, "image");
        sweep.model = written["model"].text;
        sweep.modelPrefix =
            written.find("model-prefix") ? written["model-prefix"].text : entry.key.substr(0, entry.key.find('-'));
        sweep.runner = written["runner"].text;
        sweep.precision = written["precision"].text;
        sweep.framework = written["framework"].text;
        sweep.isMultinode = parseBool(written["multinode"].text).value_or(false);
        collectRepeatedKeys(m_master.file, *m_master.root, entry.key, sweep.repeatedKeys);
        return sweep;
    }

    void readBlocks(const Node& writtenSweep, const Node& blocks, const std::string& scenario, Sweep& sweep)
    {
        for (const auto& written : blocks.items) {
            if (!excess().empty()) {
                return;
            }
            Block block;
            block.isl = countAt(locate(m_master.file, *written, "isl"));
            block.osl = countAt(locate(m_master.file, *written, "osl"));
            block.isAgentic = scenario.starts_with("agentic");
            const Workload lengths{{}, (*written)["isl"].count(), (*written)["osl"].count()};
            block.name = lengths.known() ? shortName(lengths) : scenario;
            // The entries of an agentic scenario, such as those with and without offloading, are one curve.
            if (block.isAgentic && !sweep.blocks.empty() && sweep.blocks.back().name == block.name) {
                block = std::move(sweep.blocks.back());
                sweep.blocks.pop_back();
            }
            m_recipesOfBlock = block.recipes().size();
            for (const auto& arm : (*written)["search-space"].items) {
                block.arms.push_back(readArm(m_master.file, writtenSweep, *arm));
                follow({m_checkout, sweep, block, block.arms.back()}, writtenSweep, *arm);
                if (count(block.arms.back()); !excess().empty()) {
                    return;
                }
            }
            if (block.arms.empty()) {
                addOnce(sweep.omissions, {block.name, "the block has no search-space"});
            }
            sweep.blocks.push_back(std::move(block));
        }
    }

    void count(const Arm& arm)
    {
        ++m_arms;
        m_recipesOfBlock += arm.recipes.size();
        for (const Recipe& recipe : arm.recipes) {
            m_values += recipe.written.values.size() + recipe.settings.size();
        }
    }

    static void follow(const Route& route, const Node& sweep, const Node& arm)
    {
        route.sweep.isMultinode = route.sweep.isMultinode || arm["prefill"].isMap() || arm["worker"].isMap();
        addMasterClaims(sweep, arm, route.sweep, route.block, route.arm);
        if (!route.block.isAgentic && route.block.name.starts_with("video")) {
            route.leaveUnchecked(route.block.name, "its scenario is not one of a language model");
        } else if (route.arm.reference.setting == "srt-recipe") {
            followSrtRecipe(route, sweep["srt-recipe-dir"].text);
            followEvalRecipe(route, sweep["srt-recipe-dir"].text);
        } else if (route.arm.reference.setting == "CONFIG_FILE") {
            followConfigFile(route);
        } else if (route.sweep.isMultinode) {
            followMultiNodeScripts(route);
        } else {
            followScript(route);
        }
    }

    const Document& m_master;
    Checkout& m_checkout;
    RecipeTree& m_result;
    std::size_t m_arms = 0;
    std::size_t m_values = 0;
    std::size_t m_recipesOfBlock = 0;
};

} // namespace

void readMasterConfig(const std::string& path, Checkout& checkout, const std::set<std::string>& only,
                      const Progress& progress, RecipeTree& result)
{
    const Document& master = checkout.documents.yaml(path);
    if (!master.root) {
        return;
    }
    if (!master.root->isMap() && !master.root->isNull()) {
        checkout.documents.complain(path, master.root->position.line, "a master config should map names to sweeps");
    }
    MasterReader reader(master, checkout, result);
    for (const yaml::Entry* sweep : master.root->effectiveEntries()) {
        if (progress.cancelled()) {
            return;
        }
        if (only.empty() || only.contains(sweep->key)) {
            reader.readSweep(*sweep);
        }
        if (!reader.excess().empty()) {
            checkout.documents.complain(path, sweep->keyPosition.line,
                                        std::string(reader.excess()) + "; the rest of the file was not read");
            return;
        }
    }
}

} // namespace sweepscope
