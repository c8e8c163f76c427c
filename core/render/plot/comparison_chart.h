#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/compare/history.h"
#include "core/render/plot/chart.h"

namespace sweepscope {

/// For each of the curves' panels, the overlaid fronts and, where there is one, their ratio; bars for a single pair. Of
/// many curves in a panel, it shows those that changed most. It points into the comparison.
Chart comparisonChart(const Comparison& comparison, std::span<const ComparedCurve> curves, bool logX = false,
                      bool logY = false);

/// The value over the dates, with steps and new images as events.
ChartPanel historyPanel(const History& history);

} // namespace sweepscope
