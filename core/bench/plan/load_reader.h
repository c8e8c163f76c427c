#pragma once

#include "core/bench/plan/section.h"

namespace sweepscope {

/// The loads or the search, and the repeats. The plan has its arms and lengths already.
void readLoads(const Section& root, Plan& plan);

} // namespace sweepscope
