#pragma once

#include "ui/chart/plot_frame.h"
#include "ui/theme/theme.h"

class QPainter;

namespace sweepscope {

/// What lies under the curves: the panel's level, and a named line for each event that has no y.
void paintRules(QPainter& painter, const ChartPanel& panel, const PlotFrame& frame, const Theme& theme);

/// A ring for each event on the curve, with its text where there is room.
void paintSteps(QPainter& painter, const ChartPanel& panel, const PlotFrame& frame, const Theme& theme);

} // namespace sweepscope
