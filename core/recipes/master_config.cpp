#include "core/recipes/master_config.h"

#include "core/base/text.h"
#include "core/recipes/recipe_files.h"
#include "core/results/workload.h"

#include <algorithm>

namespace sweepscope {
namespace {

using yaml::Node;

std::vector<int> concurrenciesOf(const Node& arm)
{
    std::vector<int> concurrencies;
    for (const auto& item : arm["conc-list"].items) {
        if (const auto concurrency = item->count()) {
            concurrencies.push_back(*concurrency);
        }
    }
    const int start = arm["conc-start"].count().value_or(0);
    const int end = arm["conc-end"].count().value_or(0);
    if (concurrencies.empty() && start > 0 && start <= end) {
        for (int concurrency = start; concurrency < end; concurrency *= 2) {
            concurrencies.push_back(concurrency);
        }
        concurrencies.push_back(end);
    }
    return concurrencies;
}

/// The settings are exported in order, so the last CONFIG_FILE is the one that runs.
std::string_view configFileOf(const Node& arm)
{
    constexpr std::string_view prefix = "CONFIG_FILE=";
    std::string_view reference;
    for (const std::string_view role : {"prefill", "decode"}) {
        for (const auto& setting : arm[role]["additional-settings"].items) {
            if (setting->text.starts_with(prefix)) {
                reference = trimmed(std::string_view(setting->text).substr(prefix.size()));
            }
        }
    }
    return reference;
}

class SweepReader {
public:
    SweepReader(RecipeFiles& files, RecipeTree& result, std::string checkout, std::string name)
        : m_files(files), m_result(result), m_checkout(std::move(checkout)), m_sweep{std::move(name), {}}
    {
    }

    void read(const Node& sweep)
    {
        readBlocks(sweep["seq-len-configs"], "");
        for (const yaml::Entry* scenario : sweep["scenarios"].effectiveEntries()) {
            readBlocks(*scenario->value, scenario->key);
        }
        if (m_sweep.blocks.empty()) {
            leaveUnchecked("the whole sweep", "it has no seq-len-configs or scenarios");
        }
        m_result.sweeps.push_back(std::move(m_sweep));
    }

private:
    void leaveUnchecked(std::string what, std::string reason)
    {
        Unchecked entry{m_sweep.name, std::move(what), std::move(reason)};
        if (std::ranges::find(m_result.unchecked, entry) == m_result.unchecked.end()) {
            m_result.unchecked.push_back(std::move(entry));
        }
    }

    void readBlocks(const Node& blocks, const std::string& scenario)
    {
        for (const auto& written : blocks.items) {
            const Workload lengths{{}, (*written)["isl"].count(), (*written)["osl"].count()};
            Block block{lengths.known() ? shortName(lengths) : scenario, {}};
            for (const auto& arm : (*written)["search-space"].items) {
                block.arms.push_back({concurrenciesOf(*arm), recipesOf(*arm, block.name)});
            }
            if (block.arms.empty()) {
                leaveUnchecked(block.name, "the block has no search-space");
            }
            m_sweep.blocks.push_back(std::move(block));
        }
    }

    std::vector<Recipe> recipesOf(const Node& arm, const std::string& blockName)
    {
        const std::string_view reference = configFileOf(arm);
        if (reference.empty()) {
            leaveUnchecked(blockName, arm.find("srt-recipe") ? "srt-recipe references are not followed"
                                                             : "it is run by a shell script, and scripts are not read");
            return {};
        }
        auto recipes = m_files.resolve(m_checkout, reference);
        if (!recipes) {
            leaveUnchecked(std::string(reference), recipes.error());
            return {};
        }
        return std::move(*recipes);
    }

    RecipeFiles& m_files;
    RecipeTree& m_result;
    std::string m_checkout;
    Sweep m_sweep;
};

} // namespace

bool isMasterConfig(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    return (name.ends_with("-master.yaml") || name.ends_with("-master.yml")) &&
           fileNameOf(folderOf(path)) != "deprecated" && fileNameOf(folderOf(path)) != "workflows";
}

std::string checkoutOf(std::string_view masterPath)
{
    for (const std::string_view container : {"configs", ".github"}) {
        if (fileNameOf(folderOf(masterPath)) == container) {
            masterPath = folderOf(masterPath);
        }
    }
    return std::string(masterPath.substr(0, masterPath.rfind('/') + 1));
}

RecipeTree resolveSweeps(const FileTree& tree, const std::vector<std::string>& masters, const Progress& progress)
{
    RecipeTree result;
    RecipeFiles files(tree, result.problems);
    for (const std::string& path : masters) {
        const yaml::NodePtr master = files.document(path).root;
        if (!master) {
            continue;
        }
        if (!master->isMap() && !master->isNull()) {
            result.problems.push_back(
                {tree.displayPath(path), master->position.line, "a master config should map names to sweeps"});
        }
        for (const yaml::Entry* sweep : master->effectiveEntries()) {
            if (progress.cancelled()) {
                return result;
            }
            SweepReader(files, result, checkoutOf(path), sweep->key).read(*sweep->value);
        }
    }
    return result;
}

} // namespace sweepscope
