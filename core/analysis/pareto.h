#pragma once

#include "core/base/numbers.h"
#include "core/results/point.h"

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

    const Point& point() const { return *repeats.front(); }
};

struct Front {
    /// The marks that no other beats on one axis while matching on the other, sorted by x. Exact ties both stay.
    std::vector<Mark> best;
    std::vector<Mark> dominated;
};

Front paretoFront(std::vector<Mark> marks, Axes axes);

/// The height at `x` of the straight line between neighbouring marks of a front; nothing outside their range, or
/// across a break.
std::optional<double> readOff(const std::vector<Mark>& best, double x);

} // namespace sweepscope
