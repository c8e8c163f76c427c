#pragma once

#include "core/publish/pr_report.h"
#include "core/publish/report_command.h"
#include "ui/state/compare_state.h"

namespace sweepscope {

/// The author's own words and wishes for a report.
struct ReportWishes {
    std::string title;
    std::string linkBase;
    Statements statements;
    Disclosure disclosure = {};

    bool operator==(const ReportWishes&) const = default;
};

/// What the window showed when a report was asked for. It keeps that alive, and must outlive the report.
struct ReportSource {
    std::shared_ptr<const Dataset> dataset;
    /// Null for a report of the Explore page.
    CompareViewPtr comparison;
    ExportCall call;

    static ReportSource ofExplore(std::shared_ptr<const Dataset> dataset, const LoadRequest& request,
                                  ChartOptions options, Annotations annotations);
    /// The view has a comparison.
    static ReportSource ofComparison(CompareViewPtr view, const LoadRequest& request);

    /// It reads the sources for their hashes, and so is for a worker thread.
    Result<PrReport> report(const ReportWishes& wishes) const;
};

} // namespace sweepscope
