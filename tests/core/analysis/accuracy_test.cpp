#include "core/analysis/caveats.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/eval_fixtures.h"
#include "tests/support/text_fixtures.h"

namespace sweepscope::test {
namespace {

Files sideWith(double speed, const std::string& evals)
{
    return {{"rows.json", soundSweep(5, speed)}, {"agg_eval_all.json", evals}};
}

std::vector<std::string_view> errorsIn(const std::vector<Finding>& findings)
{
    std::vector<std::string_view> rules;
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::Error) {
            rules.push_back(finding.rule);
        }
    }
    return rules;
}

} // namespace

TEST_CASE("a score belongs to every load and length of its topology, and to no other", "[core]")
{
    const Dataset dataset = datasetOf({{"rows.json", array({soundRow(1), soundRow(8), soundRow(256, 1, {{"tp", "8"}}),
                                                            soundRow(4, 1, {{"precision", str("fp4")}})})},
                                       {"evals.json", array({evalRow(0.95), evalRow(0.94, {{"conc", "256"}})})}});
    CHECK(figure(dataset.points[0], Metric::Accuracy) == 0.94);
    CHECK(dataset.points[1].evals.size() == 2);
    for (const Point& other : std::span(dataset.points).subspan(2)) {
        CHECK(other.lacksEval);
        CHECK(!other.figures.has(Metric::Accuracy));
    }
    const Panel panel = computeFronts(groupIntoPanels(everyPoint(dataset)).at(0), {}, defaultSeriesFields());
    CHECK(isAmong(Caveat{false, "On a front, and never evaluated: H200 vllm FP4 TP4 EP4; H200 vllm FP8 TP8 EP4."},
                  caveatsOf(panel)));
    CHECK(std::ranges::count(dataset.checks, "not-evaluated", &Finding::rule) == 2);
}

TEST_CASE("the API's evals join whatever their disagg and GPU counts say, each to the nearest day", "[core]")
{
    const Dataset dataset =
        datasetOf({{"rows.json", array({soundApiRow(4, "2026-03-02"), soundApiRow(4, "2026-06-01")})},
                   {"evals.json", array({apiEvalRow(0.91, "2026-03-01"), apiEvalRow(0.96, "2026-05-20"),
                                         apiEvalRow(0.2, "2026-05-20", {{"model", str("other")}})})}});
    CHECK(figure(dataset.points[0], Metric::Accuracy) == 0.91);
    CHECK(figure(dataset.points[1], Metric::Accuracy) == 0.96);
    CHECK(dataset.unjoinedEvals().empty());
    CHECK(errorsIn(dataset.checks).empty());
}

TEST_CASE("an eval goes to the results nearest to it, and to none where several deployments fit", "[core]")
{
    const Dataset apart = datasetOf(
        {{"main/run.json", vllmResult()}, {"main/eval.json", lmEvalResult(0.9)}, {"pr/run.json", soundResult(8, 2)}});
    CHECK(figure(apart.points[0], Metric::Accuracy) == 0.9);
    CHECK(apart.points[1].lacksEval);

    const Dataset between = datasetOf(
        {{"main/run.json", vllmResult()}, {"eval.json", lmEvalResult(0.9)}, {"pr/run.json", soundResult(8, 2)}});
    CHECK(between.unjoinedEvals().size() == 1);
}

TEST_CASE("one verdict covers speed and accuracy", "[core]")
{
    const auto [speed, score, verdict, words] = GENERATE(table<double, double, std::string, std::string>({
        {1.2, 0.12, "mixed", "accuracy fell (gsm8k 95.0% → 12.0%); but"},
        {1.0, 0.93, "regressed", "accuracy fell"},
        {1.2, 0.935, "improved", "accuracy is within its error (gsm8k 95.0% → 93.5%)"},
        {0.8, 0.99, "mixed", "but accuracy rose"},
        {1.0, 0.99, "improved", "accuracy rose"},
    }));
    const Compared compared(sideWith(1, evalRow(0.95)), sideWith(speed, evalRow(score)));
    CHECK(compared.verdict() == verdict);
    CHECK_THAT(compared.result.summary(), holds(words));
    CHECK(compared.result.fails() == (verdict != "improved"));
}

TEST_CASE("evals under other conditions do not compare, and the summary says why", "[core]")
{
    const auto [evals, words] = GENERATE(table<std::string, std::string>({
        {evalRow(0.5, {{"n_eff", "200"}}), "gsm8k ran with 1,319 samples against 200"},
        {evalRow(0.5, {{"task", str("gpqa")}}), "the base has gsm8k 95.0% ± 0.6, and the candidate gpqa 50.0%"},
        {"[]", "only the base has any"},
    }));
    const Compared compared(sideWith(1, evalRow(0.95)), sideWith(1.2, evals));
    CHECK(compared.verdict() == "improved");
    CHECK_THAT(compared.result.summary(), holds("accuracy is not compared, as " + words));

    const Dataset shots = datasetOf({{"a", lmEvalResult(0.9)},
                                     {"b", lmEvalResult(0.5, {{"n-shot", R"({"gsm8k": 0})"}})},
                                     {"c", lmEvalTable(0.5, "250.0")}});
    CHECK(changeBetween(shots.evals[0], shots.evals[1]).error() == "shots 5 against 0");
    CHECK(changeBetween(shots.evals[0], shots.evals[2]).error() == "limit none against 250");
}

TEST_CASE("a candidate whose eval broke is incomplete", "[core]")
{
    const Compared compared(sideWith(1, evalRow(0.95)), sideWith(1.2, evalRow(0, {{"n_eff", "0"}})));
    CHECK(compared.verdict() == "incomplete");
    CHECK_THAT(compared.result.summary(), holds("1 eval of the candidate broke"));
}

TEST_CASE("a topology is held against its siblings of the same model and precision", "[core]")
{
    const Members wide{{"tp", "8"}};
    CHECK(errorsIn(datasetOf({{"e.json", array({evalRow(0.95), evalRow(0.92, wide)})}}).checks) ==
          std::vector<std::string_view>{"accuracy-regression"});
    CHECK(datasetOf({{"e.json", array({evalRow(0.95), evalRow(0.94, wide)})}}).checks.empty());
    CHECK(datasetOf({{"e.json", array({evalRow(0.95), evalRow(0.8, {{"precision", str("fp4")}}),
                                       evalRow(0.7, {{"model_prefix", str("wren")}})})}})
              .checks.empty());
}

TEST_CASE("a typed score without an error fails only on a fall that a hundred samples would show", "[core]")
{
    const auto [score, verdict] =
        GENERATE(table<std::string, std::string>({{"80", "mixed"}, {"92", "inconclusive"}, {"94.8", "improved"}}));
    const std::string headings = "concurrency,output tok/s,GSM8K\n";
    CHECK(Compared(Files{{"t.csv", headings + "8,500,95\n"}}, Files{{"t.csv", headings + "8,600," + score + "\n"}})
              .verdict() == verdict);
}

} // namespace sweepscope::test
