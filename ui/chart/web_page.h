#pragma once

#include "core/analysis/view.h"
#include "core/publish/pr_report.h"

namespace sweepscope {

/// Near the start of every page, so that a later export knows it for its own.
inline constexpr std::string_view webPageMark = R"(<meta name="generator" content="Sweepscope">)";

bool namesAWebPage(std::string_view path);

/// The report as one HTML file that loads nothing else. It may be made on any thread.
std::string webPageOf(const PrReport& report, const Annotations& annotations);

} // namespace sweepscope
