#pragma once

#include "core/publish/pr_report.h"
#include "core/publish/view_command.h"

#include <memory>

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
    /// Null for a report of the results alone. It shares the ownership of all that it points into.
    std::shared_ptr<const Comparison> comparison;
    ViewCall call;

    /// It reads the sources for their hashes, and so is for a worker thread.
    Result<PrReport> report(const ReportWishes& wishes) const;
};

} // namespace sweepscope
