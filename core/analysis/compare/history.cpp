#include "core/analysis/compare/history.h"

#include "core/analysis/caveats.h"
#include "core/curves/read_off.h"
#include "core/curves/repeats.h"
#include "core/model/recorded.h"
#include "core/support/lists.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sweepscope {
namespace {

using DailyFronts = std::map<int, Front>;

double withDigits(double value, int digits)
{
    return parseNumber(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

double bestPlaceToRead(const DailyFronts& fronts)
{
    std::vector<double> middles;
    for (const auto& [day, front] : fronts) {
        middles.push_back(std::sqrt(front.best.front().x * front.best.back().x));
    }
    std::vector<double> places;
    for (const int digits : {1, 2, 3}) {
        places.push_back(withDigits(median(middles), digits));
        for (const double middle : middles) {
            addOnce(places, withDigits(middle, digits));
        }
    }
    return *std::ranges::max_element(places, {}, [&fronts](double x) {
        return std::ranges::count_if(fronts, [x](const auto& entry) { return readOff(entry.second, x).has_value(); });
    });
}

/// The marks that a value at `x` is read between, or all if it lies outside.
std::span<const Mark> marksAround(const Front& whole, double x)
{
    const std::vector<Mark>& front = whole.best;
    const auto right = std::ranges::lower_bound(front, x, {}, &Mark::x);
    if (right == front.end() || (right == front.begin() && right->x != x)) {
        return front;
    }
    return {right->x == x ? right : right - 1, right + 1};
}

/// By how many percent y moves for each percent of x.
double steepnessOf(std::span<const Mark> marks, double x, double y)
{
    const double run = marks.back().x - marks.front().x;
    return run > 0 && y > 0 ? std::abs((marks.back().y - marks.front().y) / run * x / y) : 0;
}

bool wereRunOn(const PointList& day, std::span<const Mark> marks)
{
    return std::ranges::all_of(marks, [&day](const Mark& mark) {
        return std::ranges::any_of(
            day, [load = describeLoad(mark.point())](const Point* run) { return describeLoad(*run) == load; });
    });
}

HistoryDay dayOf(int day, const Front& front, double x)
{
    HistoryDay read{day, heightAt(front, x), {front.best.front().x, front.best.back().x}, {}, {}};
    for (const Mark& mark : marksAround(front, x)) {
        addOnce(read.images, recordedValue(mark.point(), Recorded::Image));
        addOnce(read.topologies, mark.point().label(Label::Topology).text());
    }
    for (auto* list : {&read.images, &read.topologies}) {
        std::erase(*list, "");
        std::ranges::sort(*list);
    }
    return read;
}

void markShifts(History& history)
{
    std::vector<HistoryDay*> read;
    std::vector<double> values;
    for (HistoryDay& day : history.days) {
        if (const double value = day.value.value_or(0); value > 0) {
            read.push_back(&day);
            values.push_back(value);
        }
    }
    const Noise& noise = history.noise;
    // The limit is what 5% of the differences of two runs exceed.
    const double scatter = noise.limit / 1.96 / std::numbers::sqrt2;
    for (const Shift& shift :
         shiftsIn(values, scatter, noise.basis == Basis::Threshold ? std::optional(noise.limit) : std::nullopt)) {
        read[shift.index]->shift = shift;
    }
}

} // namespace

std::vector<DatedSeries> datedSeriesOf(const PointList& points, AxisRequest axes)
{
    std::vector<DatedSeries> all;
    for (const PanelPoints& panel : groupIntoPanels(points)) {
        const std::size_t first = all.size();
        std::vector<SeriesKey> keys;
        std::map<SeriesKey, PointList> lines;
        for (const auto& [key, members] : groupIntoSeries(panel.points, defaultSeriesFields(), TagScope::Lasting)) {
            lines.merge(splitForAxes(key, members, chooseAxes(members, axes)));
        }
        for (const auto& [key, members] : lines) {
            DatedSeries series{panel.key, key, {}, {}};
            for (const Point* run : members) {
                if (const auto day = run->day(); day && run->ok()) {
                    series.days[*day].push_back(run);
                }
            }
            if (series.days.size() > 1) {
                all.push_back(std::move(series));
                keys.push_back(key);
            }
        }
        const std::vector<std::string> names = seriesNames(keys);
        for (std::size_t i = 0; i < names.size(); ++i) {
            all[first + i].name = title(panel.key) + " · " + names[i];
        }
    }
    return all;
}

bool History::isWorse(double change) const
{
    return (change < 0) == (info(axes.y).better == Better::Higher);
}

std::string History::remarksOn(const HistoryDay& day) const
{
    std::vector<std::string> remarks;
    if (day.shift) {
        remarks.push_back("lasting shift of " + signedPercent(day.shift->change()));
    }
    if (day.isStep) {
        remarks.push_back(fmt::format("{}{}", isWorse(day.change.value_or(0)) ? "worse" : "better",
                                      day.hasOtherRuns ? ", but read between other runs" : " beyond noise"));
    }
    if (day.hasNewImage) {
        remarks.push_back("new image " + listed(day.images));
    }
    if (!day.value) {
        remarks.push_back(day.reach.holds(at) ? "the front is broken here"
                                              : fmt::format("the front covers {} to {}", readable(day.reach.low),
                                                            readable(day.reach.high)));
    }
    return join(remarks, "; ");
}

History historyOf(const DatedSeries& series, AxisRequest axes, std::optional<double> at, const NoiseModel& noise)
{
    PointList all;
    for (const auto& [day, runs] : series.days) {
        all.insert(all.end(), runs.begin(), runs.end());
    }
    const Axes chosen = chooseAxes(all, axes);
    DailyFronts fronts;
    for (const auto& [day, runs] : series.days) {
        if (Front front = paretoFront(poolRepeats(runs, chosen).marks, chosen); !front.best.empty()) {
            fronts[day] = std::move(front);
        }
    }
    History history{series.panel, series.key, series.name, chosen, at.value_or(0), noise.of(chosen.y)};
    history.at = at || fronts.empty() ? history.at : bestPlaceToRead(fronts);

    const HistoryDay* lastRead = nullptr;
    std::vector<std::string> lastImages;
    history.days.reserve(fronts.size());
    for (const auto& [day, front] : fronts) {
        HistoryDay& today = history.days.emplace_back(dayOf(day, front, history.at));
        today.hasNewImage =
            !lastImages.empty() && !today.images.empty() && !std::ranges::includes(lastImages, today.images);
        lastImages = today.images.empty() ? lastImages : today.images;
        const double value = today.value.value_or(0);
        if (value > 0 && lastRead != nullptr) {
            // A run that is slower moves both ways, so on a steep front the noise of x shows in y.
            Noise both = history.noise;
            if (both.basis != Basis::Threshold && familyOf(chosen.x)) {
                both.limit += noise.of(chosen.x).limit * steepnessOf(marksAround(front, history.at), history.at, value);
            }
            const double ratio = value / lastRead->value.value_or(value);
            today.change = ratio - 1;
            today.noise = both.limit;
            today.isStep = both.isExceededBy(ratio);
            today.hasOtherRuns = !wereRunOn(series.days.at(lastRead->day), marksAround(front, history.at)) ||
                                 !wereRunOn(series.days.at(day), marksAround(fronts.at(lastRead->day), history.at));
        }
        lastRead = value > 0 ? &today : lastRead;
    }
    markShifts(history);
    return history;
}

std::vector<History> historiesOf(const std::vector<DatedSeries>& all, AxisRequest axes, std::optional<double> at,
                                 const NoiseModel& noise)
{
    std::vector<History> histories(all.size());
    forEachIndex(all.size(), 4, [&](std::size_t i) { histories[i] = historyOf(all[i], axes, at, noise); });
    return histories;
}

std::vector<SeriesShift> shiftsOf(const std::vector<History>& histories)
{
    std::vector<SeriesShift> all;
    for (const History& history : histories) {
        for (const HistoryDay& day : history.days) {
            if (const std::optional<Shift>& shift = day.shift) {
                all.push_back({&history, &day, *shift});
            }
        }
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const SeriesShift& each) { return std::abs(std::log1p(each.shift.change())); });
    return all;
}

} // namespace sweepscope
