#pragma once

#include "core/analysis/compare/noise.h"
#include "core/analysis/compare/shifts.h"
#include "core/curves/axis_choice.h"
#include "core/curves/panels.h"

namespace sweepscope {

/// The runs of one series on one workload, if they are of two days or more.
struct DatedSeries {
    PanelKey panel;
    SeriesKey key;
    /// "dsr1 · 8k in / 1k out · B200 sglang FP8"
    std::string name;
    std::map<int, PointList> days;
};

std::vector<DatedSeries> datedSeriesOf(const PointList& points, AxisRequest axes = {});

struct HistoryDay {
    int day = 0;
    /// Nothing if that day's front does not reach the x.
    std::optional<double> value;
    /// What the front covers.
    Range reach;
    /// Of the marks that the value lies between; else of all that day's.
    std::vector<std::string> images;
    std::vector<std::string> topologies;

    /// Since the last day that has a value.
    std::optional<double> change = {};
    /// The largest change that is noise, as Noise::limit has it.
    std::optional<double> noise = {};
    bool isStep = false;
    bool hasNewImage = false;
    /// One of the two days was read between runs that the other lacks, and a line between other ends may differ for
    /// that alone.
    bool hasOtherRuns = false;
    /// Set on the first day of a new level.
    std::optional<Shift> shift = {};
};

/// Each day's own front, read off at one x.
struct History {
    PanelKey panel;
    SeriesKey key;
    std::string name;
    Axes axes;
    double at = 0;
    Noise noise;
    std::vector<HistoryDay> days = {};

    bool isWorse(double change) const;
    /// "step of -12.0%; new image X"; empty for an ordinary day.
    std::string remarksOn(const HistoryDay& day) const;
};

/// Without `at`, a round x that the most days reach.
History historyOf(const DatedSeries& series, AxisRequest axes, std::optional<double> at, const NoiseModel& noise);

/// That of each series with runs on two days or more.
std::vector<History> historiesOf(const std::vector<DatedSeries>& all, AxisRequest axes, std::optional<double> at,
                                 const NoiseModel& noise);

struct SeriesShift {
    const History* history = nullptr;
    const HistoryDay* day = nullptr;
    Shift shift;
};

/// The lasting shifts of all series, the largest first.
std::vector<SeriesShift> shiftsOf(const std::vector<History>& histories);

} // namespace sweepscope
