#pragma once

#include "core/model/point.h"
#include "core/support/numbers.h"

namespace sweepscope {

struct Finding;

struct Axes {
    Metric x = Metric::Interactivity;
    Metric y = Metric::TotalTputPerGpu;

    bool operator==(const Axes&) const = default;
};

/// One configuration on two axes: its repeats, pooled at their median.
struct Mark {
    double x = 0;
    double y = 0;
    Range xRange;
    Range yRange;
    /// Never empty. The first is the one nearest the median.
    PointList repeats;
    /// On a front, the errors that part it from the mark before. No line joins the two.
    std::vector<const Finding*> breaks = {};
    /// The standing errors and warnings on results that single it out, the gravest first.
    std::vector<const Finding*> doubts = {};
    /// "p99 TTFT is 13.1 s", for one that is not known to meet the limits.
    std::string whyOutside = {};

    const Point& point() const { return *repeats.front(); }
};

struct Front {
    /// The marks that no other beats on one axis while matching on the other, sorted by x. Exact ties both stay. Where
    /// x is a load, no load beats another, and each has its best mark here.
    std::vector<Mark> best;
    std::vector<Mark> dominated;
    /// Nothing for a line that is worked out, such as a ratio, whose marks are joined straight.
    std::optional<Axes> axes = {};
};

Front paretoFront(std::vector<Mark> marks, Axes axes);

/// Its marks that were measured weeks before its newest run, which may have been of another engine.
struct Staleness {
    std::vector<const Mark*> marks;
    int firstDay = 0;
    int lastDay = 0;
    int newestDay = 0;
};

std::optional<Staleness> stalenessOf(const Front& front);

} // namespace sweepscope
