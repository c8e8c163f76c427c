#pragma once

#include "core/curves/panels.h"

// Curves and fronts as InferenceX's sign-off counts them, which is not quite as a chart draws them.
namespace sweepscope::sign_off {

bool isAgentic(const Point& point);

/// An agentic curve pools the methods of speculation, and InferenceX's rows are parted by nothing but their labels.
struct CurveKey {
    PanelKey panel;
    SeriesKey series;

    static CurveKey of(const Point& point);
    std::string name() const;

    bool operator==(const CurveKey&) const = default;
    bool operator<(const CurveKey& other) const
    {
        return panel != other.panel ? panel < other.panel : series < other.series;
    }
};

/// Of the completed serving runs.
std::map<CurveKey, PointList> curvesOf(const PointList& points);

/// Of throughput against end-to-end latency: the median, or P90 if agentic. A slower point of equal throughput counts,
/// and equal points count once. Nothing if a point lacks either figure.
std::optional<std::size_t> latencyFrontSize(const PointList& runs);

/// Throughput against mean interactivity.
inline constexpr Axes coverAxes{Metric::InteractivityMean, Metric::TotalTputPerGpu};

/// Whether a mark of the front is as good on both axes, or the straight line between two of them passes on or over it.
bool covers(const Front& front, const Mark& mark);

} // namespace sweepscope::sign_off
