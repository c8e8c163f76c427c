#pragma once

#include "core/curves/pareto.h"

namespace sweepscope {

/// An axis that is left open takes the default, or the nearest metric that the data has.
struct AxisRequest {
    std::optional<Metric> x;
    std::optional<Metric> y;

    bool operator==(const AxisRequest&) const = default;
};

inline constexpr Metric agenticAxis = Metric::InteractivityE2eP90;

/// For an open axis: the first of its candidates that at least half of the completed points have.
Axes chooseAxes(const PointList& points, AxisRequest request);

/// A sentence for each open axis that is not the default.
std::vector<std::string> explainAxes(Axes chosen, AxisRequest request);

/// The metric of that name, if it has a better direction.
Outcome<Metric> axisNamed(std::string_view name);

} // namespace sweepscope
