#include "core/curves/repeats.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace sweepscope {
namespace {

/// All that must agree for two runs of one workload to be the same measurement.
struct Configuration {
    OfferedLoad load;
    std::array<std::optional<double>, 3> gpus;
    std::array<Symbol, static_cast<std::size_t>(Label::Count)> labels = {};
    std::vector<std::pair<Symbol, Symbol>> tags = {};
    Symbol variant = {};
    std::vector<Setting> settings = {};
    /// A run without a date is neither older nor newer than one with.
    bool dated = false;

    auto operator<=>(const Configuration&) const = default;
};

std::array<std::optional<double>, 3> gpusOf(const Point& point)
{
    return {point.figures[Metric::Gpus], point.figures[Metric::PrefillGpus], point.figures[Metric::DecodeGpus]};
}

Configuration configurationOf(const Point& point, TagScope scope)
{
    Configuration own{
        loadOf(point), gpusOf(point), {}, {}, point.variant, point.settings, point.labels.has(Label::Date)};
    std::size_t count = 0;
    for (const LabelRole role : {LabelRole::Configuration, LabelRole::Series}) {
        for (const Label label : labelsOf(role)) {
            own.labels.at(count++) = point.label(label);
        }
    }
    for (const Tag& tag : point.tags) {
        // Where a setting does not split the series, it still keeps runs from being repeats.
        if (isWithin(tag, scope == TagScope::Lasting ? scope : TagScope::All)) {
            own.tags.emplace_back(tag.key, tag.value);
        }
    }
    return own;
}

void addMark(PointList repeats, Axes axes, Pooled& pooled)
{
    pooled.withoutX += std::erase_if(repeats, [axes](const Point* repeat) { return !repeat->figures.has(axes.x); });
    pooled.withoutY += std::erase_if(repeats, [axes](const Point* repeat) { return !repeat->figures.has(axes.y); });
    if (repeats.empty()) {
        return;
    }
    Mark mark{medianOf(repeats, axes.x).value_or(0), medianOf(repeats, axes.y).value_or(0),
              rangeOf(repeats, axes.x).value_or(Range()), rangeOf(repeats, axes.y).value_or(Range()),
              std::move(repeats)};
    const auto distance = [&](const Point* repeat) { return std::abs(repeat->figures[axes.y].value_or(0) - mark.y); };
    std::iter_swap(mark.repeats.begin(), std::ranges::min_element(mark.repeats, {}, distance));
    pooled.marks.push_back(std::move(mark));
}

} // namespace

std::optional<double> burstOf(const Point& point)
{
    const auto& figures = point.figures;
    if (figures.has(Metric::Concurrency) || figures.has(Metric::RequestRate) || point.bucket == Bucket::Direct) {
        return point.bucket == Bucket::Direct ? figures[Metric::BatchSize] : std::nullopt;
    }
    const auto completed = figures[Metric::Completed];
    return completed ? std::optional(*completed + figures[Metric::Failed].value_or(0)) : std::nullopt;
}

OfferedLoad loadOf(const Point& point)
{
    return {point.figures[Metric::Concurrency], point.figures[Metric::RequestRate], burstOf(point)};
}

Deployment deploymentOf(const Point& point)
{
    Deployment deployment{gpusOf(point), {}};
    for (const Label label : labelsOf(LabelRole::Configuration)) {
        if (info(label).pairs) {
            deployment.second.push_back(point.label(label));
        }
    }
    return deployment;
}

PointList newestOf(PointList runs)
{
    if (runs.size() == 1) {
        return runs;
    }
    std::optional<int> newestDay;
    for (const Point* run : runs) {
        newestDay = std::max(newestDay, run->day());
    }
    std::set<Symbol> newestSweeps;
    for (const Point* run : runs) {
        if (run->day() == newestDay && !run->sweep.empty()) {
            newestSweeps.insert(run->sweep);
        }
    }
    std::erase_if(runs,
                  [&](const Point* run) { return run->day() != newestDay && !newestSweeps.contains(run->sweep); });
    return runs;
}

std::vector<PointList> groupByConfiguration(const PointList& points, TagScope scope)
{
    std::vector<Configuration> configurations;
    configurations.reserve(points.size());
    for (const Point* point : points) {
        configurations.push_back(configurationOf(*point, scope));
    }
    std::vector<std::size_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order,
                             [&](std::size_t a, std::size_t b) { return configurations[a] < configurations[b]; });

    std::vector<PointList> groups;
    groups.reserve(points.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (i == 0 || configurations[order[i - 1]] != configurations[order[i]]) {
            groups.emplace_back();
        }
        groups.back().push_back(points[order[i]]);
    }
    return groups;
}

std::optional<double> medianOf(const PointList& repeats, Metric metric)
{
    if (repeats.size() == 1) {
        return repeats.front()->figures[metric];
    }
    // The cost of the median throughput, which for an even count is not the median cost.
    const auto turned = [isCost = info(metric).formula == Formula::Cost](double value) {
        return isCost ? 1 / value : value;
    };
    std::vector<double> values;
    for (const Point* repeat : repeats) {
        if (const auto value = repeat->figures[metric]) {
            values.push_back(turned(*value));
        }
    }
    return values.empty() ? std::nullopt : std::optional(turned(median(std::move(values))));
}

std::optional<Range> rangeOf(const PointList& repeats, Metric metric)
{
    std::optional<Range> range;
    const auto widen = [&range](Range by) {
        range = range ? Range{std::min(range->low, by.low), std::max(range->high, by.high)} : by;
    };
    for (const Point* repeat : repeats) {
        if (const auto value = repeat->figures[metric]) {
            widen({*value, *value});
        }
        if (const auto own = repeat->ranges.find(metric); own != repeat->ranges.end()) {
            widen(own->second);
        }
    }
    return range;
}

Pooled poolRepeats(const PointList& points, Axes axes)
{
    Pooled pooled;
    std::vector<PointList> configurations = groupByConfiguration(points);
    pooled.marks.reserve(configurations.size());
    for (PointList& runs : configurations) {
        pooled.superseded += runs.size();
        runs = newestOf(std::move(runs));
        pooled.superseded -= runs.size();
        addMark(std::move(runs), axes, pooled);
    }
    return pooled;
}

} // namespace sweepscope
