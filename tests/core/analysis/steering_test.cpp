#include "core/analysis/compare/speed_up.h"
#include "core/analysis/search.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

#include <cmath>
#include <deque>
#include <functional>
#include <random>

namespace sweepscope::test {
namespace {

using Stage = SearchState::Stage;
using Figures = std::map<Metric, double>;

Point runWith(const Figures& figures)
{
    Point run;
    for (const auto& [metric, value] : figures) {
        run.figures.offer(metric, value, Origin::recorded("test"));
    }
    return run;
}

Search searchOver(Metric load, Range range)
{
    return {load, range, {Limit::parse("ttft_p90_ms<=100").value()}};
}

/// Carries a search out on a server that `serve` stands for.
class Searcher {
public:
    SearchState carryOut(const Search& search, const std::function<Point(double load)>& serve)
    {
        PointList runs;
        SearchState state = SearchState::of(search, runs);
        while (const std::optional<double> load = state.next) {
            REQUIRE(search.range.holds(*load));
            Point& run = m_runs.emplace_back(serve(*load));
            run.figures.offer(search.load, load, Origin::recorded("test"));
            runs.push_back(&run);
            state = SearchState::of(search, runs);
        }
        return state;
    }

    SearchState withEdgeAt(const Search& search, double edge)
    {
        return carryOut(search, [edge](double load) { return runWith({{Metric::TtftP90, load <= edge ? 20 : 900}}); });
    }

private:
    std::deque<Point> m_runs;
};

/// What comes of adding repeats as a run does, where each is off by `noise`.
SpeedUpTest repeatUntilClear(double speedUp, double noise, const Repeating& repeating, std::mt19937& random)
{
    std::deque<Point> kept;
    std::array<PointList, 2> arms;
    std::lognormal_distribution<double> luck(0, noise);
    for (int wanted = repeating.least;;) {
        for (std::size_t arm = 0; arm < arms.size(); ++arm) {
            while (std::ssize(arms.at(arm)) < wanted) {
                arms.at(arm).push_back(
                    &kept.emplace_back(runWith({{Metric::OutputTput, 100 * luck(random) * (arm == 0 ? 1 : speedUp)}})));
                kept.back().repeat = static_cast<int>(arms.at(arm).size());
            }
        }
        const SpeedUpTest test = SpeedUpTest::of(arms[0], arms[1], repeating).value_or(SpeedUpTest());
        if (!test.wanted) {
            return test;
        }
        wanted = *test.wanted;
    }
}

} // namespace

TEST_CASE("a search finds every edge within a dozen runs, and measures both its sides twice", "[core]")
{
    const auto [load, top] = GENERATE(table<Metric, double>({{Metric::Concurrency, 2},
                                                             {Metric::Concurrency, 64},
                                                             {Metric::Concurrency, 1024},
                                                             {Metric::RequestRate, 500}}));
    for (int edge = 1; edge < top; edge += 1 + edge / 40) {
        CAPTURE(edge, top);
        Searcher searcher;
        const SearchState state = searcher.withEdgeAt(searchOver(load, {1, top}), edge);
        REQUIRE(state.stage == Stage::Found);
        const double found = state.loadOf(state.meeting).value_or(0);
        CHECK(found <= edge);
        CHECK(found >= (load == Metric::Concurrency && edge <= 20 ? edge : edge / 1.05));
        CHECK(state.runs.size() <= 12);
        CHECK(std::pair(std::ssize(state.meeting), std::ssize(state.missing)) == std::pair(2L, 2L));
    }
}

TEST_CASE("a search says when no load meets its limits, or all do", "[core]")
{
    Searcher searcher;
    const Search search = searchOver(Metric::Concurrency, {1, 64});
    const SearchState none = searcher.withEdgeAt(search, 0);
    CHECK(none.stage == Stage::NoneMeets);
    CHECK(none.runs.size() == 4);
    CHECK(none.sentence() ==
          "Search: no load in the range has p90 TTFT at most 100 ms. At concurrency 1, p90 TTFT is 900 ms.");
    const SearchState all = searcher.withEdgeAt(search, 64);
    CHECK(all.stage == Stage::BeyondRange);
    CHECK_THAT(all.sentence(), holds("concurrency 64, the top of the range"));
}

TEST_CASE("one unlucky or lucky run does not move the edge, and endless disagreement ends the search", "[core]")
{
    const double oddLoad = GENERATE(8, 12, 14);
    bool isFirst = true;
    Searcher searcher;
    const Search search = searchOver(Metric::Concurrency, {1, 64});
    const SearchState state = searcher.carryOut(search, [&](double load) {
        const bool isOdd = load == oddLoad && std::exchange(isFirst, false);
        return runWith({{Metric::TtftP90, (load <= 12) != isOdd ? 20 : 900}});
    });
    CHECK(state.stage == Stage::Found);
    CHECK(state.loadOf(state.meeting) == 12);

    std::map<double, int> tries;
    const SearchState fickle = searcher.carryOut(
        search, [&tries](double load) { return runWith({{Metric::TtftP90, tries[load]++ == 0 ? 20 : 900}}); });
    CHECK(fickle.stage == Stage::Unsettled);
    CHECK(fickle.runs.size() == 16);
}

TEST_CASE("failed requests and a growing queue miss, but a point that was never measured decides nothing", "[core]")
{
    Searcher searcher;
    const Search search = searchOver(Metric::Concurrency, {1, 64});
    CHECK_THAT(
        searcher
            .carryOut(search,
                      [](double load) { return runWith({{Metric::TtftP90, 20}, {Metric::Failed, load > 5 ? 3 : 0}}); })
            .sentence(),
        holds("concurrency 5 is the highest") && holds("At 6, 3 requests failed."));

    // It serves 20 a second, each in 2 s.
    const SearchState queued = searcher.carryOut(searchOver(Metric::RequestRate, {1, 100}), [](double rate) {
        return runWith({{Metric::TtftP90, 20},
                        {Metric::TtftMean, 20},
                        {Metric::E2eMean, 2020},
                        {Metric::Completed, 20 * rate},
                        {Metric::Duration, 20 * rate / std::min(rate, 20.0) + 2}});
    });
    CHECK(Range{20, 22.3}.holds(queued.loadOf(queued.meeting).value_or(0)));
    CHECK_THAT(queued.sentence(), holds("only 20 req/s were served") && !holds("too short"));

    const SearchState unstarted = searcher.carryOut(search, [](double /*load*/) {
        Point run;
        run.fail({"the server did not start", "private words"});
        return run;
    });
    CHECK(unstarted.sentence() == "Search: no answer, as at concurrency 8 the server did not start.");
    CHECK_THAT(searcher.carryOut(search, [](double /*load*/) { return Point(); }).sentence(),
               holds("p90 TTFT is not known"));
}

TEST_CASE("repeating until clear calls under 5% of identical arms different, and finds a real gain", "[core]")
{
    using Verdict = SpeedUpTest::Verdict;
    constexpr int trials = 600;
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the test must repeat.
    const auto countOf = [&random](double speedUp, double noise, Verdict verdict) {
        int count = 0;
        for (int trial = 0; trial < trials; ++trial) {
            count += repeatUntilClear(speedUp, noise, {3, 24, 1}, random).verdict == verdict ? 1 : 0;
        }
        return count;
    };
    // So noisy that the least change that counts is no help.
    CHECK(countOf(1, 0.3, Verdict::Faster) + countOf(1, 0.3, Verdict::Slower) < 0.05 * trials);
    CHECK(countOf(1.1, 0.04, Verdict::Faster) > 0.95 * trials);
    CHECK(countOf(1.1, 0.04, Verdict::Same) == 0);
    const SpeedUpTest steady = repeatUntilClear(1, 0.001, {3, 24, 1}, random);
    CHECK(std::pair(steady.verdict, steady.repeats) == std::pair(Verdict::Same, 3));
    CHECK(repeatUntilClear(0.5, 0.01, {3, 24, 1}, random).verdict == Verdict::Slower);
}

} // namespace sweepscope::test
