#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/eval_fixtures.h"
#include "tests/support/recipe_fixtures.h"
#include "tests/support/temp_folder.h"
#include "tests/support/text_fixtures.h"

#include <QJsonArray>
#include <fmt/format.h>

namespace sweepscope::test {

TEST_CASE("best sizes a fleet at owned, rented and the user's prices", "[app]")
{
    const TempFolder folder({{"run.json", vllmResult({{"hardware", str("h200")}, {"gpus", "2"}})}});
    const auto firstUnder = [&folder](const std::string& price) {
        return run({"best", folder.path(), "--rate", "12", "--price", price, "--format", "json"})
            .json()["panels"][0]["ranked"][0];
    };
    CHECK(firstUnder("owned")["replicas"] == 3);
    CHECK(firstUnder("owned")["total_gpus"] == 6);
    CHECK(firstUnder("owned")["usd_per_hour"].toDouble() == about(6 * 1.22));
    CHECK(firstUnder("rented")["usd_per_hour"].toDouble() == about(6 * 2.9));
    CHECK(firstUnder("H200=2")["usd_per_hour"].toDouble() == about(12));

    const Run none = run({"best", folder.path(), "--where", "interactivity>=50"});
    CHECK(none.status == 1);
    CHECK_THAT(none.out, holds("where interactivity is 40 tok/s/user"));
    CHECK_THAT(run({"best", folder.path(), "--where", "gpu_power_w<500"}).err, holds("no point records gpu_power_w"));
    CHECK(run({"best", folder.path(), "--price", "cheap"}).status == 2);
}

TEST_CASE("a pasted report is judged on its speed and its accuracy, whichever side comes first", "[app]")
{
    const std::string fast = vllmBlock({{"Total Token throughput (tok/s)", "9000.00"}});
    const std::string text = GENERATE_COPY(
        "## Before\n" + vllmBlock() + lmEvalTable(0.95) + "## After\n" + fast + lmEvalTable(0.12),
        "This PR:\n" + lmEvalTable(0.12) + "main:\n" + lmEvalTable(0.95), lmEvalTable(0.95) + lmEvalTable(0.12));
    const TempFolder folder({{"issue.txt", text}});
    const Run result = run({"compare", folder.path("issue.txt"), "--format", "json"});
    CHECK(result.status == 1);
    CHECK_THAT(result.json()["summary"].toString().toStdString(), holds("accuracy fell (gsm8k 95.0% → 12.0%)"));
    CHECK(result.json()["accuracy"][0]["change"].toDouble() == about(-0.83));
}

TEST_CASE("pasted scores find their sides under any captions, and in any of their forms", "[app]")
{
    const auto script = [](const char* score) {
        return fmt::format("```\nAccuracy: {}\nInvalid: 0.000\n```\n", score);
    };
    const std::string accuracy =
        GENERATE_COPY("Baseline:\n" + lmEvalTable(0.95) + "PR:\n" + lmEvalTable(0.41),
                      "Main:\n" + lmEvalTable(0.95) + "With this change:\n" + lmEvalTable(0.41),
                      "### After\n#### GSM8K\n" + lmEvalTable(0.41) + "### Before\n#### GSM8K\n" + lmEvalTable(0.95),
                      "main\n" + script("0.950") + "this pr\n" + script("0.410"),
                      std::string("| Config | GSM8K |\n|---|---|\n| main | 95.0% (1253/1319) |\n| PR | 41.0% |\n\n"));
    const std::string speed =
        GENERATE("main\n" + sglangBlock("4097.00") + "this pr\n" + sglangBlock(),
                 std::string("| Config | Output tok/s |\n|---|---|\n| main | 1000 |\n| PR | 1300 |\n"));
    const TempFolder folder({{"pr.md", "## Accuracy\n" + accuracy + "\n## Speed\n" + speed}});
    INFO(folder.read("pr.md"));
    CHECK_THAT(run({"compare", folder.path("pr.md")}).out, holds("Mixed: accuracy fell (gsm8k 95.0% → 41.0%)"));
}

TEST_CASE("pasted scores of two models are no before and after, but each model may have one", "[app]")
{
    const auto bare = [](double score) { return lmEvalTable(score).substr(lmEvalTable(score).find('|')); };
    const TempFolder folder({{"named.md", lmEvalTable(0.95) + replaced(lmEvalTable(0.8), "Finch-9B", "Wren-1B")},
                             {"headed.md", "Finch\n" + bare(0.95) + "Wren\n" + bare(0.8)},
                             {"both.md", "## Finch\nmain:\n" + bare(0.95) + "PR:\n" + bare(0.95) + "## Wren\nmain:\n" +
                                             bare(0.8) + "PR:\n" + bare(0.7)}});
    for (const std::string name : {"named.md", "headed.md"}) {
        CHECK_THAT(run({"compare", folder.path(name)}).out,
                   holds("Not comparable: accuracy is not compared, as nothing says which side"));
    }
    folder.write("late.md", "## Speed\nmain\n" + vllmBlock() + "this pr\n" + vllmBlock() + "## Accuracy\n" +
                                folder.read("headed.md"));
    CHECK_THAT(run({"compare", folder.path("late.md")}).out, holds("nothing says which side"));
    CHECK_THAT(run({"compare", folder.path("both.md")}).out,
               holds("Regressed: accuracy fell in 1 of 2 evals (gsm8k 80.0% → 70.0%)"));
}

TEST_CASE("the other files of a recent AIPerf run are no fault", "[app]")
{
    const TempFolder folder(
        {{"profile_export_aiperf.csv",
          replaced(aiperfCsv(), "Request Latency (ms)",
                   "Request Latency (error-adjusted) (ms),1,1,1,1\r\nRequest Latency (ms)")},
         {"gpu_telemetry_export.jsonl", ""},
         {"logs/aiperf.log",
          "  rps=0.1  tput_in=8,613/s  tput_out=0/s  done=1\n  ttft  p50=20,987ms  p75=30,314ms  p95=37,776ms\n"}});
    const Run result = run({"points", folder.path()});
    CHECK_THAT(result.err, !holds("unit") && !holds("empty") && !holds("aiperf.log:"));
}

TEST_CASE("floors come from the checkout, the user's come first, and a loss can be waived", "[app]")
{
    Files files = checkout({recipe("use_chat_template: true")});
    files["utils/evals/thresholds.yaml"] = R"({"default": {"gsm8k": 0.9}, "models": {"finch": {"gsm8k": 0.94}}})";
    const TempFolder tree(files);
    const TempFolder folder({{"pr/evals.json", array({evalRow(0.93), evalRow(0.8, {{"task", str("quiz")}})})},
                             {"main/evals.json", evalRow(0.99)}});
    const auto floors = [&] {
        return run({"lint", tree.path(), folder.path("pr"), "--rule", "accuracy-below-floor"}).out;
    };
    CHECK_THAT(floors(), holds("below its floor of 94% (thresholds.yaml:1)") && holds("below its floor of 85%"));
    CHECK(run({"compare", folder.path("main"), folder.path("pr")}).status == 1);

    folder.write("pr/.sweepscope.yaml", "accuracy-floors: {gsm8k: 92%, quiz: 0.5}\nwaivers: [{rule: "
                                        "accuracy-regression, sweep: '*', reason: meant}]\n");
    CHECK_THAT(floors(), holds("no findings"));
    const Run waived = run({"compare", folder.path("main"), folder.path("pr")});
    CHECK(waived.status == 0);
    CHECK_THAT(waived.out, holds("which the config allows"));

    folder.write("pr/.sweepscope.yaml", "accuracy-floors: {gsm8k: 92}\n");
    CHECK_THAT(run({"lint", folder.path("pr")}).err,
               holds(".sweepscope.yaml:1: the floor of gsm8k should be a fraction"));
}

TEST_CASE("a snapshot and a report keep accuracy, floors, power and goodput, and no key of an eval", "[app]")
{
    const Members requests{
        {"completed", "2"}, {"num_prompts", "2"}, {"ttfts", "[0.1, 0.9]"}, {"hardware", str("h200")}, {"gpus", "1"}};
    const TempFolder folder({{"run/result.json", timedResult(requests)},
                             {"run/gpu.csv", nvidiaLog({400})},
                             {"run/eval.json", lmEvalResult(0.8)},
                             {"run/.sweepscope.yaml", "accuracy-floors: {gsm8k: 0.9}"}});
    const std::string saved = folder.path("a.sweep.json");
    REQUIRE(run({"snapshot", "save", folder.path("run"), "--slo", "ttft=500", "-o", saved}).status == 0);
    CHECK_THAT(folder.read("a.sweep.json"), !holds("sk-hidden"));
    CHECK(run({"snapshot", "verify", saved}).status == 0);

    const QJsonValue point = run({"points", saved, "--format", "json"}).json()["points"][0];
    CHECK(point["accuracy"] == 0.8);
    CHECK(point["joules_per_output_token"].toDouble() == about(0.4));
    CHECK(point["slo_attainment"] == 0.5);
    CHECK(point["slo"] == "ttft=500");
    CHECK(run({"points", saved, "--slo", "ttft=50", "--format", "json"}).json()["points"][0]["goodput"].isUndefined());
    CHECK(run({"best", saved, "--price", "h200=3", "--rate", "1", "--format", "json"})
              .json()["panels"][0]["ranked"][0]["usd_per_hour"] == 3);
    CHECK_THAT(run({"lint", saved}).out, holds("accuracy-below-floor"));
    CHECK(run({"evals", saved, folder.path("run"), "--format", "json"}).json()["evals"].toArray().size() == 1);

    REQUIRE(
        run({"export", saved, "--where", "interactivity>=10", "--rate", "20", "-o", folder.path("report")}).status ==
        0);
    CHECK_THAT(folder.read("report/report.md"), holds("## Accuracy") && holds("20 req/s take 4 replicas") &&
                                                    holds("--rate 20") && holds("Not to be taken as it stands"));
}

// This file is never written again: every later version must open it as it is.
TEST_CASE("a snapshot of schema 5 opens with its evals and its power", "[app]")
{
    const std::string path = SWEEPSCOPE_TEST_FILES "/schema-5.sweep.json";
    const Run result = run({"points", path, "--format", "json"});
    CHECK(std::pair(result.status, result.err) == std::pair(0, std::string()));
    CHECK(result.json()["points"][0]["accuracy"] == 0.871);
    CHECK(result.json()["points"][0]["gpu_power_w"] == 600);
    CHECK(run({"evals", path, "--format", "json"}).json()["evals"][0]["floor"] == 0.9);
}

TEST_CASE("the demo has evals, power, and one lasting regression", "[app]")
{
    CHECK(run({"evals", "--demo", "--where", "hardware=heron", "--where", "task=gsm8k", "--format", "json"})
              .json()["evals"]
              .toArray()
              .size() == 2);
    CHECK(run({"front", "--demo", "--y", "joules_per_output_token", "--format", "json"})
              .json()["panels"][0]["series"]
              .toArray()
              .size() == 5);
    const QJsonArray shifts = run({"history", "--demo", "--format", "json"}).json()["shifts"].toArray();
    REQUIRE(shifts.size() == 1);
    CHECK(shifts[0]["date"] == "2026-03-11");
    CHECK(shifts[0]["worse"] == true);
}

TEST_CASE("a local run gives goodput", "[app]")
{
    const TempFolder folder(Files{{"plan.yaml", "model: m\nserve: " SWEEPSCOPE_PROGRAM_FOLDER
                                                "/sweepscope simulate --speed 50 --port {{port}}\n"
                                                "workload: {isl: 16, osl: 4}\nconc: [2]\nrequests: 6\ngate: false\n"}});
    REQUIRE(run({"run", folder.path("plan.yaml"), "-o", folder.path("out")}).status == 0);
    const auto pointUnder = [&folder](const std::string& slo) {
        return run({"points", folder.path("out"), "--where", "bucket=serving", "--slo", slo, "--format", "json"})
            .json()["points"][0];
    };
    CHECK(pointUnder("ttft=60s,tpot=60s,e2e=60s")["goodput"].toDouble() ==
          about(pointUnder("e2e=60s")["request_tput"].toDouble()));
    CHECK(pointUnder("e2e=0.001")["slo_attainment"] == 0);
}

} // namespace sweepscope::test
