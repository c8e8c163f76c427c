#pragma once

#include "core/publish/pr_report.h"
#include "ui/chart/figure.h"

namespace sweepscope {

/// The section must outlive it.
Figure figureOf(const PrReport::Section& section, const Annotations& annotations, const Theme& theme,
                std::optional<int> width = {});

/// Writes the report's files and each chart, light and dark, into `folder`, which is made if need be. `proceeds` is
/// told how many charts are done, and ends it early by returning false.
Result<void> saveReport(const PrReport& report, const std::string& folder, const ReportLinks& links,
                        const Annotations& annotations, std::optional<int> width = {},
                        const std::function<bool(int)>& proceeds = {});

} // namespace sweepscope
