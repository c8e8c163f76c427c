#include "core/analysis/compare/compared_curves.h"

#include "core/analysis/compare/likeness.h"
#include "core/curves/repeats.h"
#include "core/support/lists.h"
#include "core/support/parallel.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace sweepscope {
namespace {

constexpr std::size_t curvesForAThread = 32;

struct SideSeries {
    PanelKey panel;
    SeriesKey key;
    PointList points;
};

struct SideCurves {
    std::vector<SideSeries> series;
    std::unordered_map<const Point*, std::size_t> homes;

    SideCurves(const PointList& points, AxisRequest axes)
    {
        for (const PanelPoints& panel : groupIntoPanels(points)) {
            for (const auto& [whole, all] : groupIntoSeries(panel.points, defaultSeriesFields())) {
                for (auto& [key, members] : splitForAxes(whole, all, chooseAxes(all, axes))) {
                    for (const Point* point : members) {
                        homes[point] = series.size();
                    }
                    series.push_back({panel.key, key, std::move(members)});
                }
            }
        }
    }

    std::map<Identity, std::vector<std::size_t>> byIdentity(const IgnoredTraits& ignored) const
    {
        std::map<Identity, std::vector<std::size_t>> all;
        for (std::size_t i = 0; i < series.size(); ++i) {
            all[Identity::of(*series[i].points.front(), ignored).part(Trait::Kind::Curve)].push_back(i);
        }
        return all;
    }
};

using Link = std::pair<std::size_t, std::size_t>;

ComparedFront frontOf(const SideSeries& series, Axes axes, const std::vector<Limit>& limits)
{
    PointList completed;
    std::ranges::copy_if(series.points, std::back_inserter(completed), &Point::ok);
    std::vector<Mark> marks = poolRepeats(completed, axes).marks;
    std::vector<Mark> outside = takeOutside(marks, limits);
    ComparedFront compared{series.panel, series.key, paretoFront(std::move(marks), axes), {}};
    moveAll(outside, compared.front.dominated);
    const Axes signOff{series.panel.workload.scenario.empty() ? Metric::E2eP50 : Metric::E2eP90, axes.y};
    if (const Pooled pooled = poolRepeats(completed, signOff); !pooled.marks.empty()) {
        compared.latencyFrontSize = paretoFront(pooled.marks, signOff).best.size();
    }
    return compared;
}

/// The first axes that both sides have.
Axes axesOf(const SideSeries& base, const SideSeries& candidate, AxisRequest request)
{
    const Axes left = chooseAxes(base.points, request);
    const Axes right = chooseAxes(candidate.points, request);
    const auto shared = [&candidate](Metric own, Metric other) {
        return medianOf(candidate.points, own) ? own : other;
    };
    return {shared(left.x, right.x), shared(left.y, right.y)};
}

bool namesASource(const std::pair<Field, std::string>& value)
{
    return isOneOf(name(value.first), {tag_keys::source, tag_keys::sourceFile});
}

/// Where a side lies tells it from the other, but says nothing of a curve.
SeriesKey withoutPlace(SeriesKey key)
{
    std::erase_if(key.values,
                  [](const auto& value) { return value.first == Field(Label::Folder) || namesASource(value); });
    return key;
}

void nameCurves(std::span<ComparedCurve> curves)
{
    std::map<SeriesKey, std::pair<std::string, int>> names;
    for (const ComparedCurve& curve : curves) {
        ++names[curve.base.series].second;
    }
    std::vector<SeriesKey> keys;
    keys.reserve(names.size());
    for (const auto& [key, name] : names) {
        std::erase_if(keys.emplace_back(key).values, namesASource);
    }
    const std::vector<std::string> spelled = seriesNames(keys);
    std::size_t next = 0;
    for (auto& [key, name] : names) {
        name.first = spelled[next++];
    }
    for (ComparedCurve& curve : curves) {
        const SeriesKey own = withoutPlace(curve.base.series);
        const auto& [name, uses] = names[curve.base.series];
        curve.name = own.values.empty() && curves.size() == 1 ? "" : name;
        if (uses > 1 || own != withoutPlace(curve.candidate.series)) {
            curve.name = fmt::format("{} → {}", name, seriesName(curve.candidate.series));
        }
    }
}

} // namespace

void matchCurves(Comparison& comparison, const CompareOptions& options)
{
    const SideCurves base(comparison.base.points, options.axes);
    const SideCurves candidate(comparison.candidate.points, options.axes);
    const auto linkOf = [&](const Pair& pair) {
        return Link(base.homes.at(pair.base.front()), candidate.homes.at(pair.candidate.front()));
    };
    std::map<Link, std::size_t> links;
    for (const Pair& pair : comparison.pairs) {
        links.try_emplace(linkOf(pair));
    }
    auto others = candidate.byIdentity(options.ignored);
    for (const auto& [identity, own] : base.byIdentity(options.ignored)) {
        if (own.size() == 1 && others[identity].size() == 1) {
            links.try_emplace({own.front(), others[identity].front()});
        }
    }

    std::vector<ComparedCurve>& curves = comparison.curves;
    std::vector<Link> ordered;
    for (auto& [link, index] : links) {
        index = ordered.size();
        ordered.push_back(link);
    }
    curves.resize(ordered.size());
    forEachIndex(curves.size(), curvesForAThread, [&](std::size_t i) {
        const SideSeries& left = base.series[ordered[i].first];
        const SideSeries& right = candidate.series[ordered[i].second];
        const Axes axes = axesOf(left, right, options.axes);
        curves[i] = {{}, axes, frontOf(left, axes, options.limits), frontOf(right, axes, options.limits)};
        curves[i].capacity =
            options.limits.empty() ? std::nullopt : capacityOf(left.points, right.points, options.limits);
    });
    for (Pair& pair : comparison.pairs) {
        pair.curve = links.at(linkOf(pair));
    }
    std::ranges::stable_sort(comparison.pairs, {}, &Pair::curve);
    for (auto first = curves.begin(); first != curves.end();) {
        const auto last = std::find_if(
            first, curves.end(), [&first](const ComparedCurve& each) { return each.base.panel != first->base.panel; });
        nameCurves({first, last});
        first = last;
    }
}

void judgeCurves(Comparison& comparison)
{
    std::vector<PairList> pairs(comparison.curves.size());
    for (const Pair& pair : comparison.pairs) {
        pairs[pair.curve].push_back(&pair);
    }
    forEachIndex(pairs.size(), curvesForAThread, [&](std::size_t i) {
        ComparedCurve& curve = comparison.curves[i];
        curve.pairs = pairs[i].size();
        if (curve.pairs > 0) {
            curve.verdict =
                judge(pairs[i], static_cast<double>(curve.pairs) / static_cast<double>(comparison.pairs.size()))
                    .verdict;
        }
        const std::vector<Mark>& base = curve.base.front.best;
        const std::vector<Mark>& candidate = curve.candidate.front.best;
        curve.isUnlike = curve.pairs > 0
                             ? std::ranges::count(pairs[i], Verdict::NotComparable, &Pair::verdict) > 0
                             : !base.empty() && !candidate.empty() &&
                                   std::ranges::count(unlikenessesOf(base.front().repeats, candidate.front().repeats),
                                                      Severity::Error, &Unlikeness::severity) > 0;
        if (!curve.isUnlike) {
            curve.ratio = ratioOf(curve.base.front, curve.candidate.front);
        }
    });
}

} // namespace sweepscope
