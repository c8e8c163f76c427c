#pragma once

#include "core/lint/linter.h"

namespace sweepscope {

Finding staleFinding(const Waiver& waiver, std::string_view cause, Severity severity);

/// Marks the findings that the tree's waivers cover, and adds a finding for each waiver that covers none.
void applyWaivers(const LintedTree& tree, LintReport& report);

} // namespace sweepscope
