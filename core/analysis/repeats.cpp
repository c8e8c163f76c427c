#include "core/analysis/repeats.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace sweepscope {
namespace {

/// All that must agree for two runs of one workload to be the same measurement. Date and image are no part of it.
struct Configuration {
    std::array<std::optional<double>, 5> load;
    std::array<Symbol, 10> labels;
    Symbol variant;
    std::vector<Setting> settings;
    /// A run without a date is neither older nor newer than one with.
    bool dated = false;

    auto operator<=>(const Configuration&) const = default;
};

Configuration configurationOf(const Point& point)
{
    const auto& figures = point.figures;
    using enum Label;
    return {{figures[Metric::Concurrency], figures[Metric::RequestRate], figures[Metric::Gpus],
             figures[Metric::PrefillGpus], figures[Metric::DecodeGpus]},
            {point.label(Topology), point.label(Hardware), point.label(Framework), point.label(Precision),
             point.label(Spec), point.label(Arm), point.label(Folder), point.label(Offload), point.label(Checkpoint),
             point.label(Dataset)},
            point.variant,
            point.settings,
            point.labels.has(Date)};
}

PointList newestOf(const PointList& runs)
{
    Symbol newestDay;
    for (const Point* run : runs) {
        newestDay = std::max(newestDay, run->label(Label::Date));
    }
    std::set<Symbol> newestSweeps;
    for (const Point* run : runs) {
        if (run->label(Label::Date) == newestDay && !run->sweep.empty()) {
            newestSweeps.insert(run->sweep);
        }
    }
    PointList newest;
    for (const Point* run : runs) {
        if (run->label(Label::Date) == newestDay || newestSweeps.contains(run->sweep)) {
            newest.push_back(run);
        }
    }
    return newest;
}

void addMark(const PointList& repeats, Axes axes, Pooled& pooled)
{
    Mark mark;
    std::vector<double> xs;
    std::vector<double> ys;
    for (const Point* repeat : repeats) {
        const auto x = repeat->figures[axes.x];
        const auto y = repeat->figures[axes.y];
        if (x && y) {
            mark.repeats.push_back(repeat);
            xs.push_back(*x);
            ys.push_back(*y);
        } else {
            ++(x ? pooled.withoutY : pooled.withoutX);
        }
    }
    if (mark.repeats.empty()) {
        return;
    }
    mark.x = median(xs);
    mark.y = median(ys);
    mark.xRange = {std::ranges::min(xs), std::ranges::max(xs)};
    mark.yRange = {std::ranges::min(ys), std::ranges::max(ys)};
    const auto nearest = std::ranges::min_element(ys, {}, [&](double y) { return std::abs(y - mark.y); });
    std::iter_swap(mark.repeats.begin(), mark.repeats.begin() + (nearest - ys.begin()));
    pooled.marks.push_back(std::move(mark));
}

} // namespace

Pooled poolRepeats(const PointList& points, Axes axes)
{
    std::map<Configuration, PointList> configurations;
    for (const Point* point : points) {
        configurations[configurationOf(*point)].push_back(point);
    }
    Pooled pooled;
    for (const auto& [configuration, runs] : configurations) {
        const PointList newest = newestOf(runs);
        pooled.superseded += runs.size() - newest.size();
        addMark(newest, axes, pooled);
    }
    return pooled;
}

} // namespace sweepscope
