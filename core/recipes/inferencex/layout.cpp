#include "core/recipes/layout.h"

#include "core/recipes/file_kinds.h"
#include "core/recipes/inferencex/master_config.h"
#include "core/support/text.h"

// InferenceX's master configs, which route each arm to an srt-slurm recipe or a script.
namespace sweepscope {
namespace {

bool isMaster(const Outline& file)
{
    return file.all.contains("search-space") && hasAny(file.all, {"seq-len-configs", "scenarios"});
}

void readMasters(const std::vector<std::string>& paths, const Resolving& tree)
{
    std::map<std::string, Checkout> checkouts;
    // The master configs of one folder are merged into one mapping when a run is planned.
    std::map<std::pair<std::string_view, std::string>, Location> definitions;
    for (const std::string& path : paths) {
        const std::string root = checkoutOf(path);
        Checkout& checkout =
            checkouts.try_emplace(root, tree.documents, tree.external, tree.scripts, root).first->second;
        const std::size_t earlier = tree.result.sweeps.size();
        readMasterConfig(path, checkout, tree.source.sweeps, tree.progress, tree.result);
        for (Sweep& sweep : std::span(tree.result.sweeps).subspan(earlier)) {
            const auto [first, isNew] = definitions.try_emplace({folderOf(path), sweep.name}, sweep.at);
            if (!isNew) {
                sweep.repeatedKeys.push_back({first->second, sweep.at, false, true});
            }
        }
    }
}

bool isKeptRecipe(std::string_view path)
{
    return isYamlName(path) && contains(path, "/srt-slurm-recipes/");
}

} // namespace

extern const RecipeLayout inferencexLayout{RecipeLayout::Role::Router, isMaster, readMasters, isMasterConfig,
                                           isKeptRecipe};

} // namespace sweepscope
