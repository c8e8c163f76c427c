#pragma once

#include "core/model/point.h"
#include "core/recipes/sweep.h"

namespace sweepscope {

/// A plan that measures a point or recipe again. A comment at its top lists what could not be carried over, and what
/// is not known stays out, so that the plan's check asks for it.
struct CarriedPlan {
    std::string text;
    /// Where its paths start; empty for anywhere.
    std::string folder = {};
};

/// From the plan of its own run, or else its recipe, or else what its result records.
CarriedPlan planFor(const Point& point);

/// `recipes` are of one deployment, at their several concurrencies.
CarriedPlan planFor(const Sweep& sweep, const Block& block, const RecipeList& recipes);

} // namespace sweepscope
