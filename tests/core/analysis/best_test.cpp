#include "core/analysis/best.h"
#include "core/analysis/compare/shifts.h"
#include "core/analysis/goodput.h"
#include "core/curves/repeats.h"
#include "core/render/plot/chart.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/eval_fixtures.h"
#include "tests/support/text_fixtures.h"

#include <cmath>
#include <random>

namespace sweepscope::test {
namespace {

std::vector<Limit> limitsOf(const std::vector<std::string>& conditions)
{
    Filter filter;
    REQUIRE(addAll(filter, conditions, "limit"));
    return filter.limits();
}

/// What a configuration's newest repeats were given.
struct Drawn {
    int concurrency = 0;
    bool isPriced = false;
    int gpus = 0;
    double tput = 0;
    double tpot = 0;
    std::optional<double> ttft;
};

/// Each configuration has an older run that must not count, and three repeats around its drawn figures.
std::string rowsOf(const std::vector<Drawn>& all)
{
    std::vector<std::string> rows;
    for (const Drawn& each : all) {
        for (const auto& [date, factor] : {std::pair("2026-01-01", 3.0), std::pair("2026-02-01", 0.8),
                                           std::pair("2026-02-01", 1.0), std::pair("2026-02-01", 1.3)}) {
            rows.push_back(apiRow({{"conc", std::to_string(each.concurrency)},
                                   {"date", str(date)},
                                   {"decode_tp", std::to_string(each.gpus)},
                                   {"hardware", str(each.isPriced ? "h200" : "x9")},
                                   {"isl", "1000"},
                                   {"osl", "1000"}},
                                  {{"tput_per_gpu", exact(each.tput * factor)},
                                   {"output_tput_per_gpu", exact(each.tput * factor / 2)},
                                   {"input_tput_per_gpu", exact(each.tput * factor / 2)},
                                   {"median_tpot", exact(each.tpot / factor)},
                                   {"p99_ttft", each.ttft ? exact(each.ttft.value_or(0) / factor) : ""}}));
        }
    }
    return array(rows);
}

double replicasOf(const Drawn& each, double rate)
{
    return std::ceil(rate / (each.tput / 2 * each.gpus / 1000));
}

std::vector<int> bruteForce(std::vector<Drawn> all, double leastSpeed, double longestTtft, std::optional<double> rate)
{
    std::erase_if(all, [&](const Drawn& each) {
        return 1 / each.tpot < leastSpeed || each.ttft.value_or(HUGE_VAL) >= longestTtft;
    });
    std::ranges::sort(all, {}, [rate](const Drawn& each) {
        return std::tuple(!each.isPriced, rate ? replicasOf(each, rate.value_or(0)) * each.gpus : 0, -each.tput);
    });
    std::vector<int> order;
    std::ranges::transform(all, std::back_inserter(order), &Drawn::concurrency);
    return order;
}

} // namespace

TEST_CASE("best agrees with brute force", "[core]")
{
    std::mt19937 random(static_cast<unsigned>(GENERATE(range(0, 40))));
    const auto between = [&random](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    std::vector<Drawn> all;
    for (int concurrency = 1; concurrency <= 12; ++concurrency) {
        all.push_back({concurrency, between(0, 1) < 0.7, 1 << (random() % 4), between(100, 5000), between(0.005, 0.05),
                       between(0, 1) < 0.8 ? std::optional(between(0.1, 5)) : std::nullopt});
    }
    const double leastSpeed = between(10, 80);
    const double longestTtft = between(1, 6);
    const auto rate = between(0, 1) < 0.5 ? std::optional(between(1, 100)) : std::nullopt;

    const Dataset dataset = datasetOf({{"rows.json", rowsOf(all)}});
    const Ranking ranking =
        rankBest(everyPoint(dataset),
                 limitsOf({"interactivity>=" + exact(leastSpeed), "ttft_p99_ms<" + exact(longestTtft) + "s"}), rate)
            .at(0);
    std::vector<int> order;
    for (const Choice& choice : ranking.choices) {
        order.push_back(static_cast<int>(figure(*choice.repeats.front(), Metric::Concurrency)));
        const Drawn& own = all.at(static_cast<std::size_t>(order.back() - 1));
        CHECK(choice.replicas == (rate ? std::optional(replicasOf(own, *rate)) : std::nullopt));
        CHECK(choice.usdPerHour.value_or(0) ==
              about(rate && own.isPriced ? 3.6 * own.gpus * replicasOf(own, *rate) : 0));
    }
    CHECK(order == bruteForce(all, leastSpeed, longestTtft, rate));
    CHECK(std::cmp_equal(ranking.unknown, std::ranges::count_if(all, [&](const Drawn& each) {
                             return !each.ttft && 1 / each.tpot >= leastSpeed;
                         })));
    CHECK(order.size() + ranking.missing + ranking.unknown == all.size());
}

TEST_CASE("a limit takes units, and a slip in one is named", "[core]")
{
    CHECK(Limit::parse("ttft_p99_ms < 2 s").value().describe() == "p99 TTFT under 2 s");
    CHECK(Limit::parse("accuracy>=95%").value().text() == "accuracy>=0.95");
    CHECK(Limit::parse("ttft_p99_ms<=2000").value().isMetBy(2000));
    CHECK(!Limit::parse("ttft_p99_ms<2000").value().isMetBy(2000));
    CHECK_THAT(Limit::parse("p99_ttft<2000").error(), holds("the nearest is ttft_p99_ms"));
    CHECK_THAT(Limit::parse("accuracy>95").error(), holds("write 95% or 0.95"));
    CHECK_THAT(Limit::parse("interactivity>fast").error(), holds("should be a number"));
    CHECK(!Limit::parse("interactivity<>5"));
    CHECK(!Limit::isMeant("arm=a<b"));
}

TEST_CASE("limits apply before the front is built, and what misses them fades", "[core]")
{
    const Dataset dataset =
        datasetOf({{"rows.json", array({rowAt(50, 1000, 8, {{"p99_ttft", "9"}}), rowAt(40, 500, 4, {{"p99_ttft", "1"}}),
                                        rowAt(90, 100, 1, {{"p99_ttft", ""}})})}});
    ChartOptions options;
    REQUIRE(options.filter.add("ttft_p99_ms<2000"));
    const Chart chart = buildChart(dataset, options);
    const Front& front = chart.panels.at(0).curves.at(0).front;
    REQUIRE(front.best.size() == 1);
    CHECK(front.best.front().y == 500);
    REQUIRE(front.dominated.size() == 2);
    CHECK(front.dominated.front().whyOutside == "p99 TTFT is not known");
    CHECK(front.dominated.back().whyOutside == "p99 TTFT is 9 s");
    CHECK_THAT(chart.caveats.at(0).text, holds("Limits: p99 TTFT under 2 s."));
    CHECK_THAT(chart.panels[0].caveats.at(0).text, holds("1 point on no front: unknown"));
}

TEST_CASE("a request rate is derived from the length that the latencies imply", "[core]")
{
    const Point row =
        pointOf(apiRow({{"osl", "1024"}}, {{"mean_ttft", "1"}, {"mean_tpot", "0.01"}, {"mean_e2el", "9.99"}}));
    CHECK(servedRateOf({&row}).value_or(ServedRate()).value == about(figure(row, Metric::OutputTput) / 900));
    const Point measured = pointOf(vllmResult());
    CHECK(servedRateOf({&measured}).value_or(ServedRate()).value == 5);
}

TEST_CASE("under limits a comparison gives the capacity, and a point that crossed one still counts", "[core]")
{
    const auto sweep = [](const char* ttftAtTop) {
        return array({rowAt(80, 400, 4, {{"p99_ttft", "0.5"}}), rowAt(60, 860, 8, {{"p99_ttft", "1"}}),
                      rowAt(40, 1000, 16, {{"p99_ttft", ttftAtTop}}), rowAt(20, 1200, 32, {{"p99_ttft", "8"}})});
    };
    CompareOptions options;
    options.limits = limitsOf({"ttft_p99_ms<2000"});
    const Compared compared(sweep("1.5"), sweep("4"), options);
    CHECK(compared.result.pairs.size() == 3);
    CHECK(compared.result.gaps.empty());
    CHECK_THAT(compared.result.summary(), holds("throughput at p99 TTFT under 2 s fell 14%"));
}

TEST_CASE("goodput counts the requests that meet every limit, and a failed one misses", "[core]")
{
    // Good; at both limits; late; slow; of one token; failed.
    const Members requests{{"completed", "5"},
                           {"num_prompts", "6"},
                           {"duration", "2"},
                           {"request_goodput", "9"},
                           {"ttfts", "[0.1, 0.5, 0.6, 0.1, 0.1, 0]"},
                           {"output_lens", "[3, 3, 3, 3, 1, 0]"},
                           {"itls", "[[0.01, 0.01], [0.03, 0.01], [0.01, 0.01], [0.05, 0.05], [], []]"}};
    Dataset dataset =
        datasetOf({{"each.json", vllmResult(requests)}, {"sum.json", soundResult(16, 1, {{"request_goodput:", "4"}})}});
    CHECK(figure(dataset.points.at(1), Metric::Goodput) == 4);

    Slo slo;
    REQUIRE(slo.add("ttft=0.5s,tpot:20"));
    CHECK_THAT(measureGoodput(dataset.points, slo).at(0), holds("no goodput for 1 run"));
    CHECK(figure(dataset.points[0], Metric::Goodput) == 1.5);
    CHECK(figure(dataset.points[0], Metric::SloAttainment) == 0.5);
    CHECK(!dataset.points[1].figures.has(Metric::Goodput));
    CHECK(!Slo().add("itl=5"));
}

TEST_CASE("AIPerf's requests give goodput to their summary", "[core]")
{
    Dataset dataset =
        datasetOf({{"profile_export_aiperf.json", aiperfSummary()}, {"profile_export.jsonl", aiperfRequests()}});
    CHECK(measureGoodput(dataset.points, {20, {}, {}}).empty());
    CHECK(figure(dataset.points.at(0), Metric::SloAttainment) == 0.5);
}

TEST_CASE("a lasting step of 15% is found among nights that scatter by 3%, and strays are none", "[core]")
{
    std::mt19937 random(static_cast<unsigned>(GENERATE(range(0, 30))));
    std::vector<double> nights(30);
    std::ranges::generate(nights, [&random] { return 1000 * std::exp(std::normal_distribution(0.0, 0.03)(random)); });
    CHECK(shiftsIn(nights, 0.03, {}).empty());

    std::vector<double> strays = nights;
    strays[9] = strays[10] = strays[29] = 500;
    CHECK(shiftsIn(strays, 0.03, {}).empty());

    std::ranges::for_each(std::span(nights).subspan(18), [](double& value) { value *= 0.85; });
    const std::vector<Shift> shifts = shiftsIn(nights, 0.03, {});
    REQUIRE(shifts.size() == 1);
    CHECK(Range{17, 19}.holds(static_cast<double>(shifts.front().index)));
    CHECK(Range{-0.2, -0.1}.holds(shifts.front().change()));
    CHECK(shiftsIn(nights, 0.03, 0.3).empty());
}

} // namespace sweepscope::test
