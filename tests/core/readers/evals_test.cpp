#include "core/curves/axis_choice.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/eval_fixtures.h"
#include "tests/support/text_fixtures.h"

namespace sweepscope::test {
namespace {

Eval evalOf(const std::string& text)
{
    const Dataset dataset = datasetOf({{"input", text}});
    CHECK(dataset.problems.empty());
    CHECK(dataset.points.empty());
    REQUIRE(dataset.evals.size() == 1);
    return dataset.evals.front();
}

std::vector<std::string> textsOfEvals(const Dataset& dataset)
{
    std::vector<std::string> texts;
    std::ranges::transform(dataset.evals, std::back_inserter(texts), &Eval::text);
    return texts;
}

using Texts = std::vector<std::string>;

} // namespace

TEST_CASE("lm-eval's file and its table give one eval, whose strict match counts", "[core]")
{
    const Eval eval = evalOf(GENERATE(lmEvalResult(0.9), lmEvalTable(0.9), replaced(lmEvalTable(0.9), "\n", "\r\n")));
    CHECK(eval.text() == "gsm8k 90.0% ± 0.6");
    REQUIRE(eval.scores.size() == 2);
    CHECK(eval.scores.front().metric.text() == "exact_match,strict-match");
    CHECK(eval.scores.back().value == about(0.91));
    CHECK(eval.subject.label(Label::Model).text() == "acme/Finch-9B");
    CHECK(eval.subject.setting("shots") == "5");
    CHECK(eval.subject.setting("limit") == "none");
    CHECK(eval.subject.setting("task_version") == "3");
}

TEST_CASE("a missing standard error is the binomial one, and a perplexity is better when lower", "[core]")
{
    CHECK(evalOf(evalRow(0.5, {{"n_eff", "100"}})).text() == "gsm8k 50.0% ± 5.0");
    const std::string old = R"({"results": {"wikitext": {"word_perplexity": PPL}}, "versions": {"wikitext": 1}})";
    const Eval before = evalOf(replaced(old, "PPL", "8.5"));
    const Eval after = evalOf(replaced(old, "PPL", "40"));
    CHECK(before.text() == "wikitext 8.50");
    CHECK(changeBetween(before, after).value().isLoss());
    CHECK(changeBetween(after, before).value().isGain());
}

TEST_CASE("a strict match of 0 does not hide a fall in the flexible one", "[core]")
{
    const auto withFlexible = [](const char* score) { return evalOf(evalRow(0, {{"em_flexible", score}})); };
    const Eval before = withFlexible("0.63");
    const Eval after = withFlexible("0.05");
    CHECK(changeBetween(before, after).value().isLoss());
}

TEST_CASE("an eval keeps the name of a local checkpoint, and not its folders", "[core]")
{
    const Eval eval = evalOf(lmEvalResult(0.9, {{"model_name", str("/scratch/someone/finch-sft")}}));
    CHECK(eval.subject.label(Label::Model).text() == "finch-sft");
    CHECK(!eval.subject.labels.has(Label::Checkpoint));
}

TEST_CASE("the parts of a scored group are subtasks, and its second table adds nothing", "[core]")
{
    const std::string rule = "|---|---|---|---|---|---|---|---|---|\n";
    const std::string group = "|quiz|2|none||acc|↑|0.60|±|0.02|\n";
    const std::string columns = "|Version|Filter|n-shot|Metric| |Value| |Stderr|\n";
    const Dataset dataset =
        datasetOf({{"out.txt", "|Tasks" + columns + rule + group + "| - law|1|none|0|acc_norm|↑|0.7|±|N/A|\n" +
                                   "| | |none|0|acc|↑|0.5|±|N/A|\n\n|Groups" + columns + rule + group}});
    CHECK(textsOfEvals(dataset) == Texts{"quiz 60.0% ± 2.0", "law 50.0%"});
    CHECK(!dataset.evals.at(0).isSubtask);
    CHECK(dataset.evals.at(1).isSubtask);
}

TEST_CASE("an eval without samples broke, and a damaged one is named and costs no speed result", "[core]")
{
    CHECK(evalOf(evalRow(0, {{"n_eff", "0"}})).text() == "gsm8k broke");
    CHECK(evalOf(evalRow(0, {{"em_strict", "null"}, {"score", "null"}})).scores.empty());

    const Dataset dataset =
        datasetOf({{"all.json", array({evalRow(95.5), aggregateRow(), evalRow(0.9, {{"em_strict", str("high")}})})}});
    CHECK(dataset.points.size() == 1);
    CHECK(dataset.evals.empty());
    REQUIRE(dataset.problems.size() == 2);
    CHECK_THAT(dataset.problems.front().message, holds("em_strict should be a fraction"));
}

TEST_CASE("a job's meta_env.json says what the results beside it ran on", "[core]")
{
    const std::string job = evalRow(0, {{"task", ""}, {"model_prefix", ""}, {"infmax_model_prefix", str("finch")}});
    const Dataset dataset = datasetOf({{"eval_a/meta_env.json", job},
                                       {"eval_a/results_1_conc8.json", lmEvalResult(0.9)},
                                       {"rows.json", aggregateRow()}});
    const Point& subject = dataset.evals.at(0).subject;
    CHECK(subject.label(Label::Hardware).text() == "h200");
    CHECK(subject.label(Label::Topology).text() == "TP4 EP4");
    CHECK(figure(subject, Metric::Concurrency) == 8);
    CHECK(figure(dataset.points.at(0), Metric::Accuracy) == 0.9);
}

TEST_CASE("a typed table's accuracy belongs to the deployment of its row", "[core]")
{
    const auto [heading, first, second] = GENERATE(table<std::string, std::string, std::string>(
        {{"GSM8K (5-shot)", "95.1", "12"}, {"gsm8k acc", "0.951", "0.12"}, {"GSM8K accuracy (%)", "95.1%", "12.0 %"}}));
    const Dataset dataset = datasetOf({{"t.csv", "config,concurrency,output tok/s," + heading + "\nbase,1,90," + first +
                                                     "\nbase,8,500,\ntuned,8,600," + second + "\n"}});
    CHECK(textsOfEvals(dataset) == Texts{"gsm8k 95.1%", "gsm8k 12.0%"});
    REQUIRE(dataset.points.size() == 3);
    CHECK(figure(dataset.points[1], Metric::Accuracy) == about(0.951));
    CHECK(figure(dataset.points[2], Metric::Accuracy) == about(0.12));
}

TEST_CASE("a dataset's name over a speed or an acceptance length is no accuracy", "[core]")
{
    CHECK(datasetOf({{"t.csv", "config,output tok/s,GSM8K,HumanEval\nmtp,600,3.2,240\n"}}).evals.empty());
    CHECK(datasetOf({{"t.csv", "model,accuracy\nresnet,0.76\n"}}).evals.empty());
    const Dataset pivoted = datasetOf(
        {{"t.md",
          "| Metric | GSM8K | MMLU |\n|---|---|---|\n| Output tok/s | 90 | 80 |\n| Mean TTFT (ms) | 20 | 30 |\n"}});
    CHECK(pivoted.evals.empty());
    CHECK(pivoted.points.size() == 2);
}

TEST_CASE("a typed attainment may be in percent, and a goodput in another unit is passed over", "[core]")
{
    const Point point = pointOf("output tok/s,slo_attainment,Goodput\n500,95,480 tok/s\n", "t.csv");
    CHECK(figure(point, Metric::SloAttainment) == about(0.95));
    CHECK(!point.figures.has(Metric::Goodput));
}

TEST_CASE("a total does not make percentages of a column of fractions", "[core]")
{
    const Dataset dataset =
        datasetOf({{"t.csv", "config,output tok/s,accuracy\na,500,0.9\nb,600,0.8\nTotal,1100,1.7\n"}});
    CHECK(textsOfEvals(dataset) == Texts{"accuracy 90.0%", "accuracy 80.0%"});
}

TEST_CASE("a bad cell of accuracy costs only itself", "[core]")
{
    const Dataset dataset = datasetOf({{"t.csv", "config,output tok/s,accuracy\nbase,500,fine\ntuned,600,0.9\n"}});
    CHECK(dataset.points.size() == 2);
    CHECK(textsOfEvals(dataset) == Texts{"accuracy 90.0%"});
    CHECK(describe(dataset.problems.at(0)) == "t.csv:2: accuracy should be a fraction or a percentage, but is 'fine'");
}

TEST_CASE("agentic rows give the dashboard's cache hits and interactivities, under the id that they had", "[core]")
{
    const Members agentic{{"benchmark_type", str("agentic_traces")}};
    const Point point = pointOf(apiRow(agentic, {{"server_gpu_cache_hit_rate", "0.1"},
                                                 {"server_cpu_cache_hit_rate", "0.5"},
                                                 {"server_external_cache_hit_rate", "0.6"},
                                                 {"gpu_kv_cache_usage_pct", "0.8"},
                                                 {"p90_e2e_norm_intvty", "31"},
                                                 {"p90_full_response_itl", "0.04"},
                                                 {"total_requests_completed", "360"},
                                                 {"duration_seconds", "3600"}}));
    CHECK(figure(point, Metric::CacheHitRate) == about(0.7));
    CHECK(figure(point, Metric::GpuCacheHitRate) == 0.1);
    CHECK(figure(point, Metric::KvCacheUsage) == 0.8);
    CHECK(figure(point, Metric::InteractivityP90) == about(25));
    CHECK(figure(point, Metric::Completed) / figure(point, Metric::Duration) == about(0.1));
    CHECK(chooseAxes({&point}, {}).x == Metric::InteractivityE2eP90);
    CHECK(point.id == pointOf(apiRow(agentic)).id);
}

} // namespace sweepscope::test
