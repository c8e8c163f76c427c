#pragma once

#include "core/lint/linter.h"

namespace sweepscope {

/// Marks the findings that the tree's waivers cover, and adds a finding for each waiver that covers none.
void applyWaivers(const LintedTree& tree, LintReport& report);

} // namespace sweepscope
