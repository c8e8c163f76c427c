#pragma once

#include "core/curves/pareto.h"
#include "core/curves/series_key.h"

namespace sweepscope {

/// The client's cap, its rate, and `burstOf`.
using OfferedLoad = std::array<std::optional<double>, 3>;
OfferedLoad loadOf(const Point& point);

/// What served a run, as far as one series may hold several: its GPUs, and the labels of a configuration that pair.
using Deployment = std::pair<std::array<std::optional<double>, 3>, std::vector<Symbol>>;
Deployment deploymentOf(const Point& point);

/// The runs of each configuration, whatever their dates, by rising load.
std::vector<PointList> groupByConfiguration(const PointList& points, TagScope scope = TagScope::All);

/// Of one configuration's runs, those that count: the newest day's, and the rest of their sweep.
PointList newestOf(PointList runs);

/// With no cap and no rate, all requests are sent at once, and their number is the load. So is a direct run's batch.
std::optional<double> burstOf(const Point& point);

/// The median over the repeats that have the metric.
std::optional<double> medianOf(const PointList& repeats, Metric metric);

/// From their lowest to their highest value, with the ranges of any that are summaries themselves.
std::optional<Range> rangeOf(const PointList& repeats, Metric metric);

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
