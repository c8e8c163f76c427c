#pragma once

#include "ui/chart/plot_frame.h"
#include "ui/theme/theme.h"

class QPainter;

namespace sweepscope {

/// The sign in the gap where a front is broken.
struct BreakBadge {
    static constexpr double radius = 7;

    const Curve* curve = nullptr;
    /// The mark after the gap, which knows the findings.
    const Mark* mark = nullptr;
    QLineF gap;
    QPointF centre;
};

/// One for each gap of which some part is in view.
std::vector<BreakBadge> placeBadges(const ChartPanel& panel, const PlotFrame& frame);

void paintBadge(QPainter& painter, const BreakBadge& badge, const Theme& theme);

} // namespace sweepscope
