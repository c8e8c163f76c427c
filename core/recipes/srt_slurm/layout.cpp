#include "core/recipes/layout.h"
#include "core/recipes/curve_sorting.h"
#include "core/recipes/labels/misfit.h"
#include "core/recipes/labels/name_claims.h"
#include "core/recipes/measure.h"
#include "core/recipes/scripts/custom_client.h"
#include "core/recipes/srt_slurm/srt_recipe.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <array>

// srt-slurm's recipes, where no master config routes to them.
namespace sweepscope {
namespace {

Sweep sweepFor(const Recipe& recipe)
{
    Sweep sweep;
    sweep.origin = recipe.file->path();
    sweep.model = fileNameOf(recipe.textOf("model.path"));
    sweep.precision = recipe.textOf("model.precision");
    sweep.runner = recipe.textOf("resources.gpu-type");
    sweep.framework = frameworkOf(recipe.engine);
    // A recipe that names no model can only be told from others by its folder.
    std::vector<std::string> parts{sweep.model.empty() ? std::string(folderOf(sweep.origin)) : sweep.model,
                                   sweep.precision, sweep.runner, sweep.framework, recipe.speculates() ? "mtp" : ""};
    std::erase(parts, "");
    sweep.name = join(parts, "-");
    sweep.at = Location::named(recipe.file, {}, sweep.name);
    return sweep;
}

bool isSrtRecipe(const Outline& file)
{
    const Outline::Keys& keys = file.top.contains("base") ? file.all : file.top;
    return hasAny(file.all, {"vllm_config", "sglang_config", "trtllm_config"}) ||
           (keys.contains("roles") && hasAny(keys, {"engine", "schema"})) ||
           (keys.contains("benchmark") && hasAny(keys, {"backend", "resources", "model"}) &&
            std::ranges::any_of(std::array{"sa-bench", "gpu_type", "gpus_per_node", "concurrencies", "isl:", "_config"},
                                [&file](std::string_view word) { return contains(file.text, word); }));
}

/// An arm for each variant, with what the file's path and header say of it.
std::vector<Arm> armsOfFile(const Document& document, std::vector<Recipe> recipes, Scripts& scripts)
{
    std::vector<Arm> arms;
    for (Recipe& recipe : recipes) {
        measure(recipe, std::nullopt);
        followCustomClient(recipe, {}, scripts);
        Arm& arm = arms.emplace_back(armFor(std::move(recipe)));
        const Recipe& own = arm.recipes.front();

        addClaim(arm.claims, Subject::Precision, own.written.find("model.precision"), Severity::Warning);
    }
    shareClaims(claimsOfPath(document.file), arms);
    if (const auto name = locate(document.file, *document.root, "name")) {
        shareClaims(claimsOfName(name->value, *name), arms);
    }
    return arms;
}

/// Makes a sweep for each model, precision, hardware and engine, with speculation and without. Only recipes of one
/// folder and frontend share a curve.
void readLooseRecipes(const std::vector<std::string>& paths, const Resolving& tree)
{
    Documents& documents = tree.documents;
    std::map<std::string, std::pair<Sweep, Workloads>> sweeps;
    for (const std::string& path : paths) {
        const Document& document = documents.yaml(path);
        if (!document.root) {
            continue;
        }
        std::vector<RepeatedKey> repeats;
        auto recipes = readSrtRecipes(document, "", nullptr, repeats);
        if (!recipes) {
            documents.complain(path, document.root->position.line, recipes.error());
            continue;
        }
        for (Arm& arm : armsOfFile(document, std::move(*recipes), tree.scripts)) {
            const Sweep head = sweepFor(arm.recipes.front());
            auto& [sweep, workloads] = sweeps.try_emplace(head.name, head, Workloads()).first->second;
            for (const RepeatedKey& repeat : repeats) {
                addOnce(sweep.repeatedKeys, repeat);
            }
            const std::string frontend = arm.recipes.front().textOf("frontend.type");
            workloads.add(fmt::format("{} {}", folderOf(path), frontend.empty() ? "dynamo" : frontend), std::move(arm));
        }
    }
    for (auto& [name, found] : sweeps) {
        found.first.blocks = found.second.curves();
        tree.result.sweeps.push_back(std::move(found.first));
    }
}

} // namespace

extern const RecipeLayout srtSlurmLayout{RecipeLayout::Role::Routed, isSrtRecipe, readLooseRecipes};

} // namespace sweepscope
