#pragma once

#include "core/analysis/compare/options.h"
#include "core/curves/filter.h"
#include "core/curves/series_key.h"

#include <memory>
#include <set>

namespace sweepscope {

/// A legend entry that is shown alone.
struct Focus {
    SeriesKey key;
    /// The key stands for the series of every framework.
    bool poolsFrameworks = false;

    bool operator==(const Focus&) const = default;
};

struct ChartOptions {
    Filter filter = {};
    AxisRequest axes = {};
    std::vector<Field> seriesFields = defaultSeriesFields();
    std::optional<Focus> focus = {};
    /// Draw each series even where that is too many to tell apart.
    bool everySeries = false;
    bool logX = false;
    bool logY = false;
    /// The requests a second for which the ranking sizes a fleet.
    std::optional<double> rate = {};

    /// Those of `points` that pass the filter, but for its limits, and the focus.
    PointList select(const std::vector<Point>& points) const;
    /// The same choice of `points` in a form that a command can repeat.
    ChartOptions withFocusAsFilter(const std::vector<Point>& points) const;
    /// The fields that make a line where frameworks are pooled.
    std::vector<Field> fieldsButFramework() const;
    bool operator==(const ChartOptions&) const = default;
};

/// What is written on a chart besides its series' names.
struct Annotations {
    bool loadLabels = false;
    /// The x at which each front is read off.
    std::optional<double> readOffAt;

    bool operator==(const Annotations&) const = default;
};

/// The base or the candidate, as the user names it.
struct SideChoice {
    /// Paths; none for all that is open.
    std::vector<std::string> sources = {};
    Filter filter = {};
    /// Its own state of the recipes, "DIR" or "DIR@REVISION", in place of those that are open.
    std::string recipes = {};
    /// Empty where its sources name it.
    std::string name = {};
    /// The side of a snapshot's comparison that it is: "base" or "candidate".
    std::string retainedAs = {};
    /// Where a review has chosen among its sources' points and evals, their keys; else null.
    std::shared_ptr<const std::set<std::string>> members = {};

    /// It is no part of what is open, as that stands, and so is read by itself.
    bool isReadAlone() const { return !recipes.empty() || isSettled(); }
    bool isSettled() const { return !retainedAs.empty() || members != nullptr; }
    bool operator==(const SideChoice&) const = default;
};

struct CompareChoice {
    SideChoice base = {};
    SideChoice candidate = {};
    /// As `--ignore` and `--threshold` take them.
    std::vector<std::string> ignored = {};
    std::vector<std::string> thresholds = {};
    bool isSwapped = false;
    bool allowsMissing = false;
    bool allowsMissingCurves = false;
    /// What a comparison learnt from runs that are no longer at hand.
    std::optional<LearntNoise> noise = {};

    /// Sides that nothing tells apart stand for the two results or arms within them.
    bool isWithinOne() const;
    void swapSides();
    Outcome<CompareOptions> options() const;
    bool operator==(const CompareChoice&) const = default;
};

/// How results are looked at. The window, a command line and a snapshot all say it in these terms.
struct View {
    ChartOptions options = {};
    Annotations annotations = {};
    std::optional<CompareChoice> comparison = {};

    /// With each part that is left at its default taken from `stored`.
    View orElse(const View& stored) const;
    bool operator==(const View&) const = default;
};

} // namespace sweepscope
