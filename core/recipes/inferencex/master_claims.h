#pragma once

#include "core/recipes/sweep.h"

namespace sweepscope {

/// Gives an arm all that its own keys and its sweep's say of what runs, besides its parallel sizes.
void addMasterClaims(const yaml::Node& writtenSweep, const yaml::Node& writtenArm, const Sweep& sweep,
                     const Block& block, Arm& arm);

/// Adds what the sweep's name says, once all its arms are known.
void addNameClaims(Sweep& sweep);

} // namespace sweepscope
