#include "core/curves/limits.h"

#include "core/curves/panels.h"
#include "core/curves/repeats.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <set>

namespace sweepscope {
namespace {

std::vector<PointList> completedConfigurations(PointList points)
{
    std::erase_if(points, std::not_fn(&Point::ok));
    std::vector<PointList> all;
    for (const auto& [key, members] : groupIntoSeries(points, defaultSeriesFields())) {
        std::ranges::move(groupByConfiguration(members), std::back_inserter(all));
    }
    return all;
}

} // namespace

LimitOutcome judgeLimits(const PointList& repeats, const std::vector<Limit>& limits)
{
    LimitOutcome outcome = LimitOutcome::Meets;
    for (const Limit& limit : limits) {
        const auto value = medianOf(repeats, limit.metric);
        if (value && !limit.isMetBy(*value)) {
            return LimitOutcome::Misses;
        }
        outcome = value ? outcome : LimitOutcome::Unknown;
    }
    return outcome;
}

std::string describe(const std::vector<Limit>& limits)
{
    std::vector<std::string> clauses;
    std::ranges::transform(limits, std::back_inserter(clauses), &Limit::describe);
    return listed(clauses);
}

std::string whyNotMet(const PointList& repeats, const std::vector<Limit>& limits)
{
    std::vector<std::string> clauses;
    for (const Limit& limit : limits) {
        if (const auto value = medianOf(repeats, limit.metric); !value || !limit.isMetBy(*value)) {
            clauses.push_back(fmt::format("{} is {}", nounOf(limit.metric),
                                          value ? valueWithUnit(limit.metric, *value) : "not known"));
        }
    }
    return listed(clauses);
}

std::vector<Mark> takeOutside(std::vector<Mark>& marks, const std::vector<Limit>& limits)
{
    std::vector<Mark> outside;
    for (Mark& mark : limits.empty() ? std::span<Mark>() : marks) {
        mark.whyOutside = whyNotMet(mark.repeats, limits);
        if (!mark.whyOutside.empty()) {
            outside.push_back(mark);
        }
    }
    std::erase_if(marks, [](const Mark& mark) { return !mark.whyOutside.empty(); });
    return outside;
}

PointList configurationsMeeting(const PointList& points, const std::vector<Limit>& limits)
{
    if (limits.empty()) {
        return points;
    }
    std::set<const Point*> meeting;
    for (const PanelPoints& panel : groupIntoPanels(points)) {
        for (const PointList& runs : completedConfigurations(panel.points)) {
            if (judgeLimits(newestOf(runs), limits) == LimitOutcome::Meets) {
                meeting.insert(runs.begin(), runs.end());
            }
        }
    }
    PointList kept = points;
    std::erase_if(kept, [&meeting](const Point* point) { return !meeting.contains(point); });
    return kept;
}

std::vector<PointList> currentConfigurations(const PointList& points)
{
    std::vector<PointList> all = completedConfigurations(points);
    for (PointList& runs : all) {
        runs = newestOf(std::move(runs));
    }
    return all;
}

} // namespace sweepscope
