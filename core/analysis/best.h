#pragma once

#include "core/curves/limits.h"
#include "core/curves/panels.h"

namespace sweepscope {

/// The requests a second that one replica served.
struct ServedRate {
    double value = 0;
    /// The field that it is from, or its formula.
    std::string_view basis;
};

/// Nothing where the results tell neither the rate nor a length.
std::optional<ServedRate> servedRateOf(const PointList& repeats);

/// One measured configuration that meets the limits.
struct Choice {
    PointList repeats;
    std::optional<ServedRate> served = {};
    /// What it takes to serve the rate that was asked for, as far as the rate, GPUs and price are known.
    std::optional<double> replicas = {};
    std::optional<double> gpus = {};
    std::optional<double> usdPerHour = {};

    /// The standing errors and warnings on its runs and their recipe, the gravest first.
    std::vector<const Finding*> findings() const;
};

struct Ranking {
    PanelKey key;
    /// The cheapest first; those without a price after them, by throughput per GPU.
    std::vector<Choice> choices = {};
    std::size_t missing = 0;
    /// Configurations that miss no limit, but lack the metric of one.
    std::size_t unknown = 0;
    /// Where none meets the limits, the one that comes nearest; else empty.
    PointList nearest = {};
};

/// For each panel, by the median of each configuration's newest repeats. Nothing is interpolated. `rate` is in requests
/// a second.
std::vector<Ranking> rankBest(const PointList& points, const std::vector<Limit>& limits, std::optional<double> rate);

} // namespace sweepscope
