#pragma once

#include "core/analysis/caveats.h"
#include "core/curves/axis_choice.h"
#include "core/curves/filter.h"
#include "core/render/plot/series_style.h"
#include "core/render/plot/ticks.h"
#include "core/render/text/table.h"

namespace sweepscope {

/// A legend entry that is shown alone.
struct Focus {
    SeriesKey key;
    /// The key stands for the series of every framework.
    bool poolsFrameworks = false;

    bool operator==(const Focus&) const = default;
};

struct ChartOptions {
    Filter filter;
    AxisRequest axes;
    std::vector<Field> seriesFields = defaultSeriesFields();
    std::optional<Focus> focus;
    /// Draw each series even where that is too many to tell apart.
    bool everySeries = false;
    bool logX = false;
    bool logY = false;
    /// The requests a second for which the ranking sizes a fleet.
    std::optional<double> rate = {};

    bool operator==(const ChartOptions&) const = default;
};

struct LegendEntry {
    Focus focus;
    std::string name;
    SeriesStyle style;
};

struct Curve {
    LegendEntry entry;
    Front front;
    /// False for a line that is worked out, not measured.
    bool hasMarkers = true;
};

struct Viewport {
    AxisView x;
    AxisView y;

    bool operator==(const Viewport&) const = default;
};

/// What a panel says of itself where it shows something else than fronts. An empty text is the usual one.
struct PanelWords {
    std::string title;
    std::string x;
    std::string y;
    /// In place of the plot, if there is no curve.
    std::string nothing;
};

/// A remark at one x, such as a change of image.
struct Event {
    double x = 0;
    std::string text;
    /// Set for a step in the curve, which is flagged there; else a line runs down the plot.
    std::optional<double> y;
    Tone tone = Tone::Plain;
};

struct ChartPanel {
    PanelKey key;
    Axes axes;
    /// Holds every mark.
    Viewport fitted;
    std::vector<Curve> curves;
    std::vector<Caveat> caveats;
    PanelWords words = {};
    /// A y to rule a line at.
    std::optional<double> level = {};
    std::vector<Event> events = {};
};

/// A chart as data: what the window shows and what an export draws. It points into the dataset it was built from.
struct Chart {
    std::string title;
    std::string subtitle;
    Axes axes;
    std::vector<LegendEntry> legend;
    std::vector<ChartPanel> panels;
    std::vector<Caveat> caveats;
    /// Every point that the filter and focus let through, drawn or not, and within the limits or not.
    PointList points;
};

struct Reading {
    const Curve* curve = nullptr;
    /// Nothing where the front does not reach.
    std::optional<double> y;
    bool isInWideGap = false;
};

/// Each front at `x`, the best first and those without a value last.
std::vector<Reading> readOffAll(const ChartPanel& panel, double x);

/// Drops what a log axis cannot show, fits the view to the rest, and says so if a front is broken.
void fit(ChartPanel& panel, bool logX, bool logY);

Chart buildChart(const Dataset& dataset, const ChartOptions& options);
/// Of these points of the dataset, whatever the options filter.
Chart buildChart(const Dataset& dataset, const ChartOptions& options, PointList points);

} // namespace sweepscope
