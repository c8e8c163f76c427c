#pragma once

#include "core/analysis/caveats.h"
#include "core/analysis/view.h"
#include "core/curves/axis_choice.h"
#include "core/curves/filter.h"
#include "core/render/plot/series_style.h"
#include "core/render/plot/ticks.h"
#include "core/render/text/table.h"

namespace sweepscope {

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
    /// Set for a place on a curve, which is ringed; else a line runs down the plot.
    std::optional<double> y;
    Tone tone = Tone::Plain;
};

/// One metric of a single pair.
struct BarPair {
    std::string label;
    double base = 0;
    double candidate = 0;
    Cell change;
};

struct ChartPanel {
    PanelKey key;
    Axes axes;
    /// Holds every mark, but for faded ones far beyond the fronts.
    Viewport fitted;
    std::vector<Curve> curves;
    std::vector<Caveat> caveats;
    PanelWords words = {};
    /// A y to rule a line at.
    std::optional<double> level = {};
    std::vector<Event> events = {};
    /// In place of curves.
    std::vector<BarPair> bars = {};
};

/// A chart as data: what the window shows and what an export draws. It points into the dataset it was built from.
struct Chart {
    /// As many as a reader takes in at once.
    static constexpr std::size_t fewPanels = 6;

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

/// Does so, and returns true, if it has more than a few panels. The best filled has the most marks on its fronts.
bool putBestFilledFirst(Chart& chart);

Chart buildChart(const Dataset& dataset, const ChartOptions& options);
/// Of these points of the dataset, whatever the options filter.
Chart buildChart(const Dataset& dataset, const ChartOptions& options, PointList points);

} // namespace sweepscope
