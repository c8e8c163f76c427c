#pragma once

#include "core/render/plot/chart.h"
#include "ui/tables/rows.h"
#include "ui/workspace/explore_state.h"

namespace sweepscope {

/// A row for each of the view's points, in the order of its chart's.
Rows pointRowsOf(const ExploreViewPtr& view);

/// Each front's value at the read-off line, best first within a panel, and the fronts that do not reach it.
Table readOffTable(const Chart& chart, const Presentation& presentation);

} // namespace sweepscope
