#include "core/bench/runner/schedule.h"

#include "core/analysis/compare/arms.h"
#include "core/analysis/search.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

std::vector<PlannedPoint> gridOf(const PreparedRun& run, const std::vector<Load>& loads, int repeats)
{
    std::vector<PlannedPoint> points;
    for (const PlannedPoint& curve : curvesOf(run.plan)) {
        for (const Load& load : loads) {
            for (int repeat = 1; repeat <= repeats; ++repeat) {
                points.push_back(
                    {curve.arm, curve.lengths, load, requestsOf(run.plan, load, run.replay.size()), repeat});
            }
        }
    }
    return points;
}

PointList measurementsIn(const SavedPoints& saved)
{
    PointList runs = Filter().select(saved.dataset->points);
    std::erase_if(runs, [](const Point* run) { return run->bucket == Bucket::Correctness; });
    return runs;
}

/// Each point's file has its name.
std::string savedNameOf(const Point& run)
{
    return std::string(stemOf(run.source.file->displayPath));
}

/// "base_128x64_c0004_r1" without the repeat's number.
std::string withoutRepeat(const std::string& name)
{
    return name.substr(0, name.rfind("_r"));
}

/// A short burst fits into the server's batch, and would pass at any rate.
int requestsAtRate(double rate, const SearchState& state)
{
    constexpr double leastSeconds = 10;
    return static_cast<int>(
        std::clamp(std::ceil(rate * std::max(leastSeconds, timeToShowAQueue(state.meeting))), 32.0, 100'000.0));
}

void addSearches(const PreparedRun& run, const Search& search, const SavedPoints& saved, Schedule& schedule)
{
    const PointList all = measurementsIn(saved);
    for (PlannedPoint point : curvesOf(run.plan)) {
        PointList runs = all;
        std::erase_if(runs, [stem = withoutRepeat(point.name()) + '_'](const Point* each) {
            return !savedNameOf(*each).starts_with(stem);
        });
        const SearchState state = SearchState::of(search, std::move(runs));
        if (!state.next) {
            continue;
        }
        point.load = search.load == Metric::RequestRate ? Load{{}, state.next} : Load{asCount(state.next), {}};
        point.requests = choosesRequests(run.plan) ? requestsAtRate(*state.next, state)
                                                   : requestsOf(run.plan, point.load, run.replay.size());
        while (saved.names.contains(point.name())) {
            ++point.repeat;
        }
        // Saved points that the search does not know of, as they cannot be read, must not keep it going for ever.
        if (point.repeat <= std::ssize(state.runs) + 1) {
            schedule.due.push_back(point);
            schedule.likely.insert(schedule.likely.end(), static_cast<std::size_t>(state.runsLeft), point);
        }
    }
}

/// For each arm and load, by its name, the repeats that the unclear speed-ups need.
std::map<std::string, int> repeatsWanted(const Repeating& repeating, const SavedPoints& saved)
{
    std::map<std::string, int> wanted;
    const ArmRow* base = nullptr;
    const std::vector<ArmRow> rows = armsOf(measurementsIn(saved), repeating);
    for (const ArmRow& row : rows) {
        base = row.base ? &row : base;
        const auto repeats = row.test ? row.test->wanted : std::nullopt;
        if (!repeats || base == nullptr) {
            continue;
        }
        for (const ArmRow* side : {base, &row}) {
            int& own = wanted[withoutRepeat(savedNameOf(*side->runs.front()))];
            own = std::max(own, *repeats);
        }
    }
    return wanted;
}

} // namespace

Schedule scheduleOf(const PreparedRun& run, const SavedPoints& saved)
{
    const Plan& plan = run.plan;
    Schedule schedule;
    if (const std::optional<Search>& search = plan.steering.search) {
        addSearches(run, *search, saved, schedule);
        return schedule;
    }
    schedule.due = gridOf(run, plan.loads, plan.repeats);
    if (const std::optional<Repeating>& repeating = plan.steering.repeating) {
        std::map<std::string, int> wanted = repeatsWanted(*repeating, saved);
        std::ranges::copy_if(
            gridOf(run, plan.loads, repeating->most), std::back_inserter(schedule.due), [&](const PlannedPoint& point) {
                return point.repeat > plan.repeats && point.repeat <= wanted[withoutRepeat(point.name())];
            });
    }
    std::erase_if(schedule.due, [&saved](const PlannedPoint& point) { return saved.names.contains(point.name()); });
    schedule.likely = schedule.due;
    return schedule;
}

std::map<std::string, PlannedPoint> possiblePointsOf(const PreparedRun& run, const std::vector<Load>& loads)
{
    const Plan& plan = run.plan;
    std::vector<Load> possible = plan.loads;
    int repeats = plan.steering.repeating ? plan.steering.repeating->most : plan.repeats;
    if (const std::optional<Search>& search = plan.steering.search) {
        repeats = search->mostRuns();
        for (const Load& load : loads) {
            const bool isOfRates = search->load == Metric::RequestRate;
            if (search->range.holds(isOfRates ? load.rate.value_or(0) : load.concurrency.value_or(0))) {
                addOnce(possible, isOfRates ? Load{{}, load.rate} : Load{load.concurrency, {}});
            }
        }
    }
    std::map<std::string, PlannedPoint> points;
    for (const PlannedPoint& point : gridOf(run, possible, repeats)) {
        points.emplace(point.name(), point);
    }
    return points;
}

} // namespace sweepscope
