#pragma once

#include "ui/chart/plot_frame.h"
#include "ui/theme/theme.h"

class QPainter;

namespace sweepscope {

/// The sign beside a mark that a check on results finds fault with.
struct DoubtBadge {
    static constexpr double radius = 4.5;

    /// The gravest.
    const Finding* finding = nullptr;
    QPointF centre;
    bool onFront = false;
};

std::vector<DoubtBadge> placeDoubts(const ChartPanel& panel, const PlotFrame& frame);

void paintDoubts(QPainter& painter, const std::vector<DoubtBadge>& badges, const Theme& theme);

} // namespace sweepscope
