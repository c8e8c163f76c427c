#pragma once

#include "core/recipes/labels/claim.h"
#include "core/recipes/recipe.h"

namespace sweepscope {

/// What the recipe would really do about the subject of a label, the surest first. Nothing where that is not known.
std::vector<Claim> factsOn(const Claim& label, const Recipe& recipe);

} // namespace sweepscope
