#pragma once

#include "ui/chart/plot_frame.h"
#include "ui/theme/theme.h"

class QPainter;

namespace sweepscope {

/// Room that the tick labels need beside and beneath the plot area.
double yLabelsWidth(const AxisView& axis, double plotHeight);
inline constexpr double xLabelsHeight = 22;

/// As many as suit the plot area.
std::vector<Tick> xTicksOf(const PlotFrame& frame);
std::vector<Tick> yTicksOf(const PlotFrame& frame);

/// Grid, axis lines and tick labels, drawn by Qt Charts. `bounds` holds the plot area and its labels.
void paintAxes(QPainter& painter, const QRectF& bounds, const PlotFrame& frame, const Theme& theme);

} // namespace sweepscope
