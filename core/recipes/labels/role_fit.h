#pragma once

#include "core/recipes/labels/misfit.h"

namespace sweepscope {

/// The arm's workers, tp, pp, ep and dp-attn that the recipe contradicts. It allows each of the ways in which a
/// data-parallel vLLM worker is labelled.
std::vector<Misfit> roleMisfitsOf(const Arm& arm, const Recipe& recipe);

} // namespace sweepscope
