#include "core/analysis/repeats.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace sweepscope {
namespace {

/// All that must agree for two runs of one workload to be the same measurement. Date and image are no part of it.
struct Configuration {
    std::array<std::optional<double>, 6> load;
    std::array<Symbol, 10> labels;
    Symbol variant;
    std::vector<Setting> settings;
    /// A run without a date is neither older nor newer than one with.
    bool dated = false;

    auto operator<=>(const Configuration&) const = default;
};

/// With no cap and no rate, all requests are sent at once, and their number is the load.
std::optional<double> burstOf(const Point& point)
{
    const auto& figures = point.figures;
    if (figures.has(Metric::Concurrency) || figures.has(Metric::RequestRate) || point.bucket == Bucket::Direct) {
        return point.bucket == Bucket::Direct ? figures[Metric::BatchSize] : std::nullopt;
    }
    const auto completed = figures[Metric::Completed];
    return completed ? std::optional(*completed + figures[Metric::Failed].value_or(0)) : std::nullopt;
}

/// Widens the range by those of repeats that were summarised before they got here.
Range withOwnRanges(Range range, const PointList& repeats, Metric metric)
{
    for (const Point* repeat : repeats) {
        if (const auto own = repeat->ranges.find(metric); own != repeat->ranges.end()) {
            range = {std::min(range.low, own->second.low), std::max(range.high, own->second.high)};
        }
    }
    return range;
}

Configuration configurationOf(const Point& point)
{
    const auto& figures = point.figures;
    using enum Label;
    return {{figures[Metric::Concurrency], figures[Metric::RequestRate], figures[Metric::Gpus],
             figures[Metric::PrefillGpus], figures[Metric::DecodeGpus], burstOf(point)},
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
    mark.xRange = withOwnRanges({std::ranges::min(xs), std::ranges::max(xs)}, mark.repeats, axes.x);
    mark.yRange = withOwnRanges({std::ranges::min(ys), std::ranges::max(ys)}, mark.repeats, axes.y);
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
