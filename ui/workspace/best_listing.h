#pragma once

#include "core/render/plot/chart.h"
#include "core/render/text/prose.h"

namespace sweepscope {

/// The rankings of all panels as one table, made off the GUI thread.
struct BestListing {
    Prose::Paragraph sentence;
    /// Whose prices they are, and how request rates were derived.
    std::string method;
    Table table;
    /// One for each row.
    PointList runs;
    /// Some run has the times of each request, so that an SLO would give its goodput.
    bool hasRequests = false;

    static BestListing of(const Dataset& dataset, const PointList& points, const ChartOptions& options);
};

} // namespace sweepscope
