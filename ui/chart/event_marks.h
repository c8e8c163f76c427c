#pragma once

#include "ui/chart/plot_frame.h"
#include "ui/theme/theme.h"

class QPainter;

namespace sweepscope {

/// What lies under the curves: the panel's level, and a named line for each event that has no y.
void paintRules(QPainter& painter, const ChartPanel& panel, const PlotFrame& frame, const Theme& theme);

inline constexpr double ringRadius = 6.5;

/// A ring for each event that has a y. Its text is one of the panel's labels.
void paintRings(QPainter& painter, const ChartPanel& panel, const PlotFrame& frame, const Theme& theme);

} // namespace sweepscope
