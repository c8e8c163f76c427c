#pragma once

#include "core/curves/limits.h"

#include <optional>
#include <string>

namespace sweepscope {

struct Comparison;

/// The most throughput that each side of a curve measured within the limits.
struct Capacity {
    Metric metric = Metric::TotalTputPerGpu;
    /// The repeats of that configuration; empty where none meets the limits.
    PointList base = {};
    PointList candidate = {};

    std::optional<double> valueOf(const PointList& side) const;
    /// Nothing unless both sides have one.
    std::optional<double> change() const;
};

/// Nothing if neither side meets the limits.
std::optional<Capacity> capacityOf(const PointList& base, const PointList& candidate, const std::vector<Limit>& limits);

/// "throughput at p99 TTFT under 2 s fell 14%"; empty without limits.
std::string capacityClauseOf(const Comparison& comparison);

} // namespace sweepscope
