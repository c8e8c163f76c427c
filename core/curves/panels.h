#pragma once

#include "core/curves/pareto.h"
#include "core/curves/series_key.h"
#include "core/model/limit.h"
#include "core/model/workload.h"

namespace sweepscope {

struct PanelKey {
    Symbol model;
    Workload workload;

    auto operator<=>(const PanelKey&) const = default;
};

inline PanelKey panelOf(const Point& point)
{
    return {point.label(Label::Model), workloadOf(point)};
}

/// "dsr1 · 8k in / 1k out"
std::string title(const PanelKey& key);

/// The points of one model and workload, failed ones included.
struct PanelPoints {
    PanelKey key;
    PointList points;
};

/// A failed run measures no lengths. If it states none, it joins the panel of its neighbours, where they have only one.
/// A correctness gate is on no panel.
std::vector<PanelPoints> groupIntoPanels(const PointList& points);

struct Series {
    SeriesKey key;
    Front front;
};

/// Points that take no part in any front, and why.
struct Exclusion {
    enum class Cause : std::uint8_t { Failed, Superseded, LacksAxis, MissesALimit, LacksALimitsMetric };

    Cause cause = Cause::Failed;
    std::string reason;
    std::size_t count = 0;
};

struct Panel {
    PanelKey key;
    Axes axes;
    PointList points;
    std::vector<Series> series;
    std::vector<Exclusion> excluded;
    /// By series, the marks that are not known to meet the limits.
    std::map<SeriesKey, std::vector<Mark>> outside = {};
};

/// A front for each series that has a point on both axes and within the limits.
Panel computeFronts(const PanelPoints& group, Axes axes, const std::vector<Field>& seriesFields,
                    const std::vector<Limit>& limits = {});

} // namespace sweepscope
