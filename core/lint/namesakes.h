#pragma once

#include "core/lint/linter.h"

// Sweeps of one name, as when two states of a checkout are open.
namespace sweepscope {

/// Whether the finding is on this sweep of the tree, and not just on one of its name.
bool isAbout(const Finding& finding, const LintedTree& tree, const Sweep& sweep);

/// Each sweep's name; where others have it too, led by the part of its file's path that tells them apart.
std::map<const Sweep*, std::string> sweepLabels(const LintReport& report);

} // namespace sweepscope
