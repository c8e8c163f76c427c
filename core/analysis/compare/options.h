#pragma once

#include "core/analysis/compare/noise.h"
#include "core/curves/axis_choice.h"
#include "core/curves/identity.h"
#include "core/model/limit.h"

namespace sweepscope {

struct CompareOptions {
    IgnoredTraits ignored;
    Thresholds thresholds;
    AxisRequest axes;
    /// Judge only what both sides have.
    bool allowsMissing = false;
    /// As where the sides are cut from one source, such as two of its dates.
    bool allowsMissingCurves = false;
    /// A pair counts if either side meets them, so that a point which no longer does is seen to be worse.
    std::vector<Limit> limits = {};

    /// In place of what the history would tell.
    std::optional<LearntNoise> noise = {};

    bool operator==(const CompareOptions&) const = default;
};

} // namespace sweepscope
