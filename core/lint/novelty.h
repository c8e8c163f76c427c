#pragma once

#include "core/lint/linter.h"

namespace sweepscope {

/// Whether `base` has no finding of that rule and block that is as grave and rests on as much.
bool isNewSince(const Finding& finding, const LintReport& base);

/// Keeps the findings that are new, and starts each at a line that was edited: GitHub shows annotations only there.
/// Both reports are of one tree.
void keepNewSince(LintReport& report, const LintReport& base, std::string baseName);

} // namespace sweepscope
