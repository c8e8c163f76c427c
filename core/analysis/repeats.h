#pragma once

#include "core/analysis/pareto.h"

namespace sweepscope {

struct Pooled {
    std::vector<Mark> marks;
    /// Points of a configuration that was measured again on a later day.
    std::size_t superseded = 0;
    /// Points that count but lack the x metric, or else the y metric.
    std::size_t withoutX = 0;
    std::size_t withoutY = 0;
};

/// Groups completed runs by configuration, keeps each one's newest day, and pools what is left at the median.
Pooled poolRepeats(const PointList& points, Axes axes);

} // namespace sweepscope
