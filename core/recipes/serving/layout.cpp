#include "core/recipes/layout.h"

#include "core/recipes/serving/serving_file.h"
#include "core/support/text.h"

// Serving files, which the plans of local runs are too.
namespace sweepscope {
namespace {

bool isServingFile(const Outline& file)
{
    const Outline::Keys& top = file.top;
    const bool isSimulatedPlan =
        top.contains("workload") && hasAny(top, {"conc", "rate", "search"}) && contains(file.text, "isl");
    return isSimulatedPlan ||
           (hasAny(top, {"serve", "endpoint", "arms"}) && hasAny(top, {"conc", "scenario", "workload"}));
}

void readServingFiles(const std::vector<std::string>& paths, const Resolving& tree)
{
    for (const std::string& path : paths) {
        readServingFile(path, tree.documents, tree.result);
    }
}

} // namespace

extern const RecipeLayout servingLayout{RecipeLayout::Role::Whole, isServingFile, readServingFiles};

} // namespace sweepscope
