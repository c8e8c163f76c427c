#pragma once

#include "core/lint/linter.h"
#include "core/report/table.h"

namespace sweepscope {

std::string lintReport(const LintReport& report, const std::vector<Problem>& problems, OutputFormat format);

/// How much was checked and what was found, in a sentence.
std::string summaryOf(const LintReport& report);
/// "path:line:column"
std::string placeOf(const Location& location);
/// "use_chat_template: true", marked if it is the default.
std::string settingOf(const Location& location);

} // namespace sweepscope
