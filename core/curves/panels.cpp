#include "core/curves/panels.h"

#include "core/curves/limits.h"
#include "core/curves/repeats.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace sweepscope {

std::string title(const PanelKey& key)
{
    return key.model.empty() ? title(key.workload) : key.model.text() + " · " + title(key.workload);
}

std::vector<PanelPoints> groupIntoPanels(const PointList& points)
{
    std::map<PanelKey, PointList> panels;
    PointList withoutLengths;
    for (const Point* point : points) {
        if (point->bucket != Bucket::Correctness) {
            const PanelKey key = panelOf(*point);
            (key.workload.known() || point->ok() ? panels[key] : withoutLengths).push_back(point);
        }
    }

    const auto neighbourhood = [](const Point* point) {
        return std::pair(point->label(Label::Model), point->label(Label::Folder));
    };
    std::map<std::pair<Symbol, Symbol>, std::set<PanelKey>> homes;
    if (!withoutLengths.empty()) {
        for (const auto& [key, members] : panels) {
            for (const Point* member : members) {
                homes[neighbourhood(member)].insert(key);
            }
        }
    }
    for (const Point* point : withoutLengths) {
        const std::set<PanelKey>& near = homes[neighbourhood(point)];
        panels[near.size() == 1 ? *near.begin() : PanelKey{point->label(Label::Model), {}}].push_back(point);
    }

    std::vector<PanelPoints> groups;
    groups.reserve(panels.size());
    for (auto& [key, members] : panels) {
        groups.push_back({key, std::move(members)});
    }
    return groups;
}

Panel computeFronts(const PanelPoints& group, Axes axes, const std::vector<Field>& seriesFields,
                    const std::vector<Limit>& limits)
{
    using enum Exclusion::Cause;
    Exclusion failed{Failed, "failed"};
    Exclusion superseded{Superseded, "measured again on a later day"};
    Exclusion withoutX{LacksAxis, fmt::format("no {}", info(axes.x).name)};
    Exclusion withoutY{LacksAxis, fmt::format("no {}", info(axes.y).name)};

    Exclusion missing{MissesALimit, "outside the limits"};
    Exclusion unknown{LacksALimitsMetric, "unknown, for lack of a metric that has a limit"};
    PointList completed = group.points;
    failed.count = std::erase_if(completed, std::not_fn(&Point::ok));

    Panel panel{group.key, axes, group.points, {}, {}};
    for (const auto& [whole, members] : groupIntoSeries(completed, seriesFields)) {
        for (const auto& [key, points] : splitForAxes(whole, members, axes)) {
            Pooled pooled = poolRepeats(points, axes);
            superseded.count += pooled.superseded;
            withoutX.count += pooled.withoutX;
            withoutY.count += pooled.withoutY;
            for (Mark& mark : takeOutside(pooled.marks, limits)) {
                (judgeLimits(mark.repeats, limits) == LimitOutcome::Misses ? missing : unknown).count +=
                    mark.repeats.size();
                panel.outside[key].push_back(std::move(mark));
            }
            if (!pooled.marks.empty()) {
                panel.series.push_back({key, paretoFront(std::move(pooled.marks), axes)});
            }
        }
    }
    panel.excluded = {failed, superseded, withoutX, withoutY, missing, unknown};
    std::erase_if(panel.excluded, [](const Exclusion& exclusion) { return exclusion.count == 0; });
    return panel;
}

} // namespace sweepscope
