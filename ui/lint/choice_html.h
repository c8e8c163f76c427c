#pragma once

#include "ui/lint/lint_choice.h"
#include "ui/theme/theme.h"

namespace sweepscope {

/// What the chosen row means, in a few lines of rich text.
QString choiceHtml(const LintChoice& choice, const LintReport& report, const Theme& theme);

} // namespace sweepscope
