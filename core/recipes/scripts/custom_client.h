#pragma once

#include "core/recipes/scripts/scripts.h"
#include "core/recipes/scripts/workflow.h"

namespace sweepscope {

/// Follows the command of a measured srt-slurm recipe whose client is `type: custom`, with the recipe's variables over
/// `environment`. What the command then does takes the place of what the client was taken to do.
void followCustomClient(Recipe& recipe, const Environment& environment, Scripts& scripts);

} // namespace sweepscope
