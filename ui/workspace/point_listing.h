#pragma once

#include "core/render/plot/chart.h"

namespace sweepscope {

/// What the table of points needs of a chart. It takes a look at every point, and so is made off the GUI thread.
struct PointListing {
    enum class Standing : std::uint8_t { NotDrawn, Outside, Dominated, OnFront };

    /// Those that tell some rows apart. The table puts the name of the series after the first.
    std::vector<Field> columns;
    /// One for each point of the dataset.
    std::vector<Standing> standings;

    static PointListing of(const Dataset& dataset, const Chart& chart);
};

} // namespace sweepscope
