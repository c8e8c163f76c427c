#include "core/analysis/search.h"

#include "core/curves/limits.h"
#include "core/curves/repeats.h"
#include "core/model/finding.h"
#include "core/model/workload.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace sweepscope {
namespace {

using Stage = SearchState::Stage;

/// Two loads that are this close need none between them.
constexpr double finestStep = 1.05;

/// With the decoding of the last requests left out, which no arrival waits for. Nothing if that is not known.
std::optional<double> rateServedBy(const Point& run)
{
    const auto& figures = run.figures;
    const bool hasTails = figures.has(Metric::E2eP99) && figures.has(Metric::TtftP99);
    const auto whole = figures[hasTails ? Metric::E2eP99 : Metric::E2eMean];
    const auto wait = figures[hasTails ? Metric::TtftP99 : Metric::TtftMean];
    const auto completed = figures[Metric::Completed];
    const auto duration = figures[Metric::Duration];
    if (!whole || !wait || !completed || !duration) {
        return std::nullopt;
    }
    const double busy = *duration - (*whole - *wait) / 1000;
    return busy > 0 ? std::optional((*completed + figures[Metric::Failed].value_or(0)) / busy) : std::nullopt;
}

/// What rules a run out whatever its latencies, as a clause; empty if nothing does.
std::string overloadOf(const Point& run, const Search& search)
{
    constexpr double leastShareServed = 0.9;
    if (!run.ok()) {
        return run.reason.summary;
    }
    const double failed = run.figures[Metric::Failed].value_or(0);
    if (failed > 0 && std::ranges::count(search.limits, Metric::Failed, &Limit::metric) == 0) {
        return counted(static_cast<std::size_t>(failed), "request") + " failed";
    }
    const double offered = run.figures[Metric::RequestRate].value_or(0);
    const double served = rateServedBy(run).value_or(offered);
    return served < leastShareServed * offered ? fmt::format("only {} req/s were served", readable(served)) : "";
}

LimitOutcome judgeRun(const Point& run, const Search& search)
{
    // A point that failed before any request was sent says nothing of its load.
    if (!run.figures.has(search.load) || (!run.ok() && !run.figures.has(Metric::Failed))) {
        return LimitOutcome::Unknown;
    }
    return overloadOf(run, search).empty() ? judgeLimits({&run}, search.limits) : LimitOutcome::Misses;
}

PointList runsThat(LimitOutcome outcome, PointList runs, const Search& search)
{
    std::erase_if(runs, [&](const Point* run) { return judgeRun(*run, search) != outcome; });
    return runs;
}

/// How many more of one load's runs meet the limits than miss them.
std::ptrdiff_t marginOf(const PointList& runs, const Search& search)
{
    return 2 * std::ssize(runsThat(LimitOutcome::Meets, runs, search)) - std::ssize(runs);
}

/// How many halvings are left between two loads; 0 or less if they are neighbours.
double halvingsBetween(Range loads, const Search& search)
{
    const double step = search.load == Metric::Concurrency ? std::max(finestStep, 1 + 1 / loads.low) : finestStep;
    return std::log2(std::log(loads.high / loads.low) / std::log(step)) - 1e-9;
}

/// Halfway by ratio, as a number that a person would choose.
double middleOf(Range loads, const Search& search)
{
    const double middle = std::sqrt(loads.low * loads.high);
    const double rounded = search.load == Metric::Concurrency
                               ? std::round(middle)
                               : parseNumber(fmt::format("{:.3g}", middle)).value_or(middle);
    return std::clamp(rounded, loads.low, loads.high);
}

/// A load that has not been tried, unless the edge is enclosed.
std::optional<double> nextProbe(const SearchState& state, std::size_t loadsTried)
{
    const Search& search = state.search;
    const auto low = state.loadOf(state.meeting);
    const auto high = state.loadOf(state.missing);
    const Range open{low.value_or(search.range.low), high.value_or(search.range.high)};
    if (open.span() <= 0) {
        return std::nullopt;
    }
    const bool isNarrow = halvingsBetween(open, search) <= 0;
    if (low && high) {
        return isNarrow ? std::nullopt : std::optional(middleOf(open, search));
    }
    // After two steps the same way, the end of the range may well be the answer.
    if (loadsTried >= 2 || (loadsTried == 1 && isNarrow)) {
        return low ? open.high : open.low;
    }
    return middleOf(open, search);
}

void chooseNext(SearchState& state, std::size_t loadsTried)
{
    const Search& search = state.search;
    const auto lacking = [&search](const PointList& runs) {
        return std::max(search.repeats - static_cast<int>(runs.size()), 0);
    };
    const bool isTied = !state.missing.empty() && marginOf(state.missing, search) == 0;
    if (const auto probe = nextProbe(state, loadsTried); probe && !isTied) {
        const Range open{state.loadOf(state.meeting).value_or(search.range.low),
                         state.loadOf(state.missing).value_or(search.range.high)};
        state.next = probe;
        state.runsLeft =
            static_cast<int>(std::max(std::ceil(halvingsBetween(open, search)), 1.0)) + 2 * (search.repeats - 1);
        return;
    }
    const int below = state.meeting.empty() ? 0 : lacking(state.meeting);
    const int above = state.missing.empty() ? 0 : std::max(lacking(state.missing), isTied ? 1 : 0);
    state.runsLeft = below + above;
    if (state.runsLeft > 0) {
        state.next = state.loadOf(below > 0 && !isTied ? state.meeting : state.missing);
    }
}

std::string loadText(const SearchState& state, const PointList& runs, bool isNamed)
{
    const std::string number = exact(state.loadOf(runs).value_or(0));
    if (state.search.load == Metric::RequestRate) {
        return number + " req/s";
    }
    return isNamed ? "concurrency " + number : number;
}

std::string whyMissed(const SearchState& state)
{
    const PointList missed = runsThat(LimitOutcome::Misses, state.missing, state.search);
    const Point& first = *missed.front();
    if (!first.ok()) {
        return first.reason.summary;
    }
    for (const PointList& runs : {missed, PointList{&first}}) {
        if (judgeLimits(runs, state.search.limits) == LimitOutcome::Misses) {
            return whyNotMet(runs, state.search.limits);
        }
    }
    return overloadOf(first, state.search);
}

std::string findingOf(const SearchState& state)
{
    const std::string limits = describe(state.search.limits);
    const std::string best = loadText(state, state.meeting, true);
    const auto tput = medianOf(state.meeting, Metric::OutputTput);
    const std::string gives = tput ? fmt::format(", and gives {} tok/s out", readable(*tput)) : "";
    const auto miss = [&state](bool isNamed) {
        return fmt::format("At {}, {}.", loadText(state, state.missing, isNamed), whyMissed(state));
    };
    const std::string soFar =
        state.meeting.empty() ? "no load has had " + limits : fmt::format("{} has had {}", best, limits);
    switch (state.stage) {
    case Stage::Found:
        return fmt::format("{} is the highest with {}{}. {}", best, limits, gives, miss(false));
    case Stage::BeyondRange:
        return fmt::format("{}, the top of the range, still has {}{}. A higher load may too.", best, limits, gives);
    case Stage::NoneMeets:
        return fmt::format("no load in the range has {}. {}", limits, miss(true));
    case Stage::Unsettled:
        return fmt::format("no answer, as repeats near the edge still disagree after {}. In most of its runs, {}.",
                           counted(state.runs.size(), "run"), soFar);
    case Stage::BrokenOff: {
        const Point& run = *runsThat(LimitOutcome::Unknown, state.runs, state.search).front();
        return fmt::format("no answer, as at {} {}.", loadText(state, {&run}, true),
                           run.ok() ? whyNotMet({&run}, state.search.limits) : run.reason.summary);
    }
    default:
        return fmt::format("not finished; so far {}.", soFar);
    }
}

/// Sentences on what the answer rests on.
std::string doubtsOn(const SearchState& state)
{
    std::vector<std::string> rules;
    for (const PointList* runs : {&state.meeting, &state.missing}) {
        for (const Point* run : *runs) {
            for (const Finding* finding : run->findings) {
                if (!finding->waiver && isOneOf(finding->rule, {"client-bound", "unverified-output"})) {
                    addOnce(rules, std::string(finding->rule));
                }
            }
        }
    }
    std::string doubts = rules.empty() ? "" : fmt::format(" The runs at the edge have a finding: {}.", listed(rules));
    if (state.hasAnswer() && state.search.load == Metric::RequestRate &&
        rangeOf(state.meeting, Metric::Duration).value_or(Range()).high < timeToShowAQueue(state.meeting) / 2) {
        doubts += " The runs were too short to show a growing queue; send more requests.";
    }
    return doubts;
}

} // namespace

SearchState SearchState::of(const Search& search, PointList runs)
{
    SearchState state{search, std::move(runs)};
    if (!runsThat(LimitOutcome::Unknown, state.runs, search).empty()) {
        state.stage = Stage::BrokenOff;
        return state;
    }
    std::map<double, PointList> byLoad;
    for (const Point* run : state.runs) {
        byLoad[run->figures[search.load].value_or(0)].push_back(run);
    }
    for (const auto& [load, repeats] : byLoad) {
        if (marginOf(repeats, search) <= 0) {
            state.missing = repeats;
            break;
        }
        state.meeting = repeats;
    }
    chooseNext(state, byLoad.size());
    if (state.next && std::ssize(state.runs) >= search.mostRuns()) {
        state.stage = Stage::Unsettled;
        state.next.reset();
        state.runsLeft = 0;
    } else if (!state.next && state.meeting.empty()) {
        state.stage = Stage::NoneMeets;
    } else if (!state.next) {
        state.stage = state.missing.empty() ? Stage::BeyondRange : Stage::Found;
    }
    return state;
}

std::optional<double> SearchState::loadOf(const PointList& repeats) const
{
    return medianOf(repeats, search.load);
}

std::string SearchState::sentence() const
{
    const std::string& arm = runs.front()->label(Label::Arm).text();
    const std::string workload = shortName(workloadOf(*runs.front()));
    return fmt::format("Search{}{}{}{}: {}{}", arm.empty() ? "" : " for ", arm, workload.empty() ? "" : " at ",
                       workload, findingOf(*this), doubtsOn(*this));
}

std::string_view name(SearchState::Stage stage)
{
    constexpr std::array names{"unfinished", "found", "beyond_range", "none_meets", "unsettled", "broken_off"};
    return names.at(static_cast<std::size_t>(stage));
}

std::vector<SearchState> searchesIn(const std::vector<Point>& points, const PointList& shown)
{
    const auto keyOf = [](const Point& run) {
        return std::tuple(run.sweep, workloadOf(run), run.label(Label::Arm), run.variant);
    };
    std::map<decltype(keyOf(Point())), SearchState> searches;
    for (const Point* run : shown) {
        if (run->steering) {
            if (const std::optional<Search>& search = run->steering->search) {
                searches.try_emplace(keyOf(*run), SearchState{*search, {}});
            }
        }
    }
    for (const Point& run : searches.empty() ? std::span<const Point>() : points) {
        const auto search = run.steering ? run.steering->search : std::nullopt;
        if (const auto found = search ? searches.find(keyOf(run)) : searches.end(); search && found != searches.end()) {
            // A search that was resumed may have gained range or repeats.
            Search& widest = found->second.search;
            widest.range = {std::min(widest.range.low, search->range.low),
                            std::max(widest.range.high, search->range.high)};
            widest.repeats = std::max(widest.repeats, search->repeats);
            found->second.runs.push_back(&run);
        }
    }
    std::vector<SearchState> states;
    states.reserve(searches.size());
    for (auto& [key, state] : searches) {
        states.push_back(SearchState::of(state.search, std::move(state.runs)));
    }
    return states;
}

double timeToShowAQueue(const PointList& runs)
{
    constexpr double latencies = 10;
    return latencies * medianOf(runs, Metric::E2eMean).value_or(0) / 1000;
}

} // namespace sweepscope
