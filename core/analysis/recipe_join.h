#pragma once

#include "core/base/numbers.h"
#include "core/lint/linter.h"
#include "core/results/point.h"

namespace sweepscope {

/// What the open recipes say of a point. Its pointers lead into the lint report of the point's dataset.
struct RecipeJoin {
    /// Null where the join is ambiguous.
    const Sweep* sweep = nullptr;
    const Block* block = nullptr;
    /// Also null where the arm's recipe is missing or not checked.
    const Recipe* recipe = nullptr;
    /// What fits equally well, where it is ambiguous.
    std::vector<std::string> candidates;
    /// The point ran on another image than the sweep names, so it may be older or newer than the recipe.
    bool hasOtherImage = false;
    std::vector<const Finding*> findings;
};

/// Gives each point the recipe that has its model, hardware, framework, precision, speculation, lengths, topology and
/// concurrency, and each finding its points.
void joinRecipes(std::vector<Point>& points, LintReport& report);

} // namespace sweepscope
