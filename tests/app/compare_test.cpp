#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/recipe_fixtures.h"
#include "tests/support/temp_folder.h"
#include "tests/support/text_fixtures.h"

#include <QJsonArray>

namespace sweepscope::test {
namespace {

const std::string slowBlock = replaced(sglangBlock("6145.50"), "1850.25", "2590.35");

std::string verdictOf(const Run& result)
{
    return result.json()["verdict"].toString().toStdString();
}

} // namespace

TEST_CASE("a side within the other side's folder is not compared with itself", "[app]")
{
    const TempFolder folder(
        {{"all/old/run.log", sglangBlock()}, {"all/run.log", slowBlock}, {"one/old/run.log", slowBlock}});
    const auto summaryOf = [&folder](const std::string& base, const std::string& candidate) {
        return run({"compare", folder.path(base), folder.path(candidate), "--format", "json"}).json()["summary"];
    };
    CHECK(summaryOf("all/old", "all") == "Regressed: total throughput -25.0%, mean TTFT +40.0%.");
    CHECK(summaryOf("all/old/../old/run.log", "all/.") == summaryOf("all/old", "all"));
    CHECK(summaryOf("all", "all/old").toString().startsWith("Improved"));
    const Run nothingElse = run({"compare", folder.path("one/old"), folder.path("one")});
    CHECK(nothingElse.status == 2);
    CHECK_THAT(nothingElse.err, holds("but those of the other side"));
}

TEST_CASE("a burst that lost a few uncounted requests still pairs", "[app]")
{
    const auto burst = [](int completed, int speed, const std::string& more = "") {
        return R"({"model_id": "finch", "request_rate": "inf", "median_tpot_ms": 20, "completed": )" +
               std::to_string(completed) + more + R"(, "output_throughput": )" + std::to_string(speed) + "}";
    };
    const auto pairsOf = [](const std::string& base, const std::string& candidate) {
        const TempFolder folder({{"base/run.json", base}, {"new/run.json", candidate}});
        return run({"compare", folder.path("base"), folder.path("new"), "--format", "json"}).json()["pairs"].toArray();
    };
    const QJsonArray pairs = pairsOf(burst(996, 3000), burst(1000, 2000));
    REQUIRE(pairs.size() == 1);
    CHECK(pairs[0]["verdict"] == "regressed");
    CHECK(pairsOf(burst(1000, 3000), burst(996, 3000)).size() == 1);
    CHECK(pairsOf(burst(900, 3000), burst(1000, 3000)).empty());
    CHECK(pairsOf(burst(996, 3000, R"(, "failed": 0)"), burst(1000, 3000)).empty());
}

TEST_CASE("two logs of one-token replies compare on throughput and TTFT, and have no TPOT", "[app]")
{
    const TempFolder folder({{"v1.log", sglangBlock()}, {"v2.log", slowBlock}});
    const Run result = run({"compare", folder.path("v1.log"), folder.path("v2.log"), "--format", "json"});
    CHECK(result.status == 1);
    CHECK(result.json()["schema"] == 1);
    CHECK(result.json()["summary"] == "Regressed: total throughput -25.0%, mean TTFT +40.0%.");
    const QJsonValue pair = result.json()["pairs"][0];
    CHECK(pair["base"] == run({"points", folder.path("v1.log"), "--format", "json"}).json()["points"][0]["id"]);
    CHECK(pair["metrics"]["total_tput"]["change"].toDouble() == about(-0.25));
    CHECK(pair["metrics"]["ttft_mean_ms"]["verdict"] == "regressed");
    CHECK_THAT(result.out, !holds("tpot"));

    const Run swapped = run({"compare", folder.path("v1.log"), folder.path("v2.log"), "--swap", "--format", "json"});
    CHECK(std::pair(verdictOf(swapped), swapped.status) == std::pair(std::string("improved"), 0));
    const Run itself = run({"compare", folder.path("v1.log"), folder.path("v1.log"), "--format", "json"});
    CHECK(std::pair(verdictOf(itself), itself.status) == std::pair(std::string("within-noise"), 0));
    CHECK_THAT(run({"compare", folder.path("v1.log"), folder.path("v2.log"), "--format", "csv"}).out,
               holds(",total_tput,8194,6145.5,-0.25,regressed,table,0.042,,"));
}

TEST_CASE("a bug report's blocks are compared in order, with the launch flag that differs", "[app]")
{
    const std::string launch =
        "python3 -m sglang.launch_server --model-path /m/Finch --tp 8 --port 30000 --trust-remote-code";
    const auto [first, second, shown] = GENERATE(table<std::string, std::string, std::string>(
        {{"", " --enable-mixed-chunk", "enable_mixed_chunk  not given  true"},
         {" --attention-backend fa3", " --attention-backend triton", "attention_backend  fa3   triton"},
         {" --cuda-graph-bs 1 2 4", " --cuda-graph-bs 1 2 8", "cuda_graph_bs  1 2 4  1 2 8"},
         {" --init-expert-location /data/a.pt", " --init-expert-location /data/b.pt", "init_expert_location  (text "},
         {"", " --speculative-algorithm EAGLE", "speculative_algorithm  not given  EAGLE"}}));
    const std::string text =
        GENERATE_COPY(launch + first + "\n" + sglangBlock() + launch + second + "\n" + slowBlock,
                      launch + first + "\n\n" + launch + second + "\n\n" + sglangBlock() + slowBlock);
    const TempFolder folder(Files{{"issue.md", text}});
    const Run result = run({"compare", folder.path("issue.md")});
    CHECK(result.status == 1);
    CHECK_THAT(result.out, holds("Regressed: total throughput per GPU -25.0%") && holds(shown) &&
                               !holds("trust_remote") && !holds("a.pt"));
    CHECK(result.out.find(shown) < result.out.find("total_tput"));
}

TEST_CASE("a variable in front of a launch command is one of its flags", "[app]")
{
    const std::string launch = "python3 -m sglang.launch_server --model-path /m/Finch --tp 8\n";
    const TempFolder folder(Files{{"issue.md", "HF_TOKEN=12345 " + launch + sglangBlock() +
                                                   "SGLANG_JIT=0 \\\nNCCL_SOCKET_IFNAME=lan7 " + launch + slowBlock}});
    CHECK_THAT(run({"compare", folder.path("issue.md")}).out, holds("SGLANG_JIT") && !holds("12345") && !holds("lan7"));
}

TEST_CASE("the sides may be two dates, two values of a field, or two arms of one source", "[app]")
{
    const TempFolder folder(
        {{"days.json",
          array({soundApiRow(8, "2026-03-01"), soundApiRow(8, "2026-03-02", 0.7), soundApiRow(8, "2026-03-03", 1.4)})},
         {"engines.json", array({soundRow(8), soundRow(8, 1.3, {{"framework", str("sglang")}}), soundRow(4)})},
         {"arms.json", array({soundRow(8, 1.3, {{"spec_decoding", str("mtp")}}), soundRow(8)})}});
    const auto verdictWith = [&folder](const std::string& file, std::vector<std::string> words) {
        words.insert(words.begin(), {"compare", folder.path(file), "--format", "json"});
        return verdictOf(run(words));
    };
    CHECK(verdictWith("days.json", {"--base-where", "date=2026-03-01", "--candidate-where", "date=2026-03-02"}) ==
          "regressed");
    CHECK(verdictWith("days.json", {"--base-where", "date=2026-03-01"}) == "improved");
    CHECK(verdictWith("engines.json", {"--base-where", "framework=vllm", "--candidate-where", "framework=sglang"}) ==
          "improved");
    CHECK(verdictWith("arms.json", {}) == "improved");
    CHECK(run({"arms", folder.path("arms.json"), "--format", "json"}).json()["arms"][1]["speedup"].toDouble() ==
          about(1.3));
    CHECK(run({"history", folder.path("days.json"), "--format", "json"})
              .json()["histories"][0]["days"]
              .toArray()
              .size() == 3);

    const Run unclear = run({"compare", folder.path("days.json")});
    CHECK(unclear.status == 2);
    CHECK_THAT(unclear.err, holds("--base-where"));
    CHECK_THAT(run({"compare", folder.path("days.json"), "--base-where", "date=2020-01-01"}).err,
               holds("no point of days.json (date 2020-01-01)"));
    CHECK_THAT(run({"compare", folder.path("days.json"), "--ignore", "colour"}).err, holds("--ignore: 'colour'"));
}

TEST_CASE("a recipe that turns the template on makes its points not comparable, and is said to differ", "[app]")
{
    const TempFolder base(joinedSweep("--seed 1"));
    const TempFolder candidate(joinedSweep());
    const Run result = run({"compare", base.path(), candidate.path()});
    CHECK(result.status == 1);
    CHECK_THAT(result.out, holds("Not comparable: in 1 of 3 pairs use_chat_template is false against true") &&
                               holds("Chat template"));
}

TEST_CASE("an unreadable side is bad input, and the rest is still printed", "[app]")
{
    const TempFolder folder(
        {{"a.json", soundSweep(3)}, {"b/a.json", soundSweep(3)}, {"b/cut.json", soundRow(64).substr(0, 200)}});
    const Run partly = run({"compare", folder.path("a.json"), folder.path("b"), "--format", "json"});
    CHECK(partly.status == 2);
    CHECK(partly.json()["pairs"].toArray().size() == 3);
    CHECK(partly.json()["problems"].toArray().size() == 1);
    CHECK(run({"compare", folder.path("a.json"), folder.path("none.json")}).status == 2);
}

TEST_CASE("findings on results are linted, waived and retained like any other", "[app]")
{
    const TempFolder folder(
        Files{{"runs/a.json", soundResult(8, 1, {{"num_prompts", "150"}, {"hardware", str("h200")}})}});
    const Run found = run({"lint", folder.path("runs"), "--format", "json"});
    CHECK(found.status == 1);
    const QJsonValue finding = found.json()["findings"][0];
    CHECK(finding["rule"] == "failed-requests");
    CHECK(finding["sweep"] == "acme/Finch-9B-h200");
    CHECK(finding["locations"][0]["path"] == "a.json");
    CHECK(finding["points"].toArray().size() == 1);
    CHECK_THAT(run({"lint", folder.path("runs"), "--format", "github"}).out,
               holds("::error file=" + folder.path("runs/a.json")));
    CHECK(run({"lint", folder.path("runs"), "--format", "sarif"}).json()["runs"][0]["results"].toArray().size() == 1);

    const std::string waiver = "waivers:\n  - {rule: failed-requests, sweep: '*-h200', reason: Overload test.}\n";
    folder.write("runs/.sweepscope.yaml", waiver);
    CHECK(run({"lint", folder.path("runs/a.json")}).status == 0);
    REQUIRE(run({"snapshot", "save", folder.path("runs"), "-o", folder.path("kept.sweep.json")}).status == 0);
    CHECK_THAT(folder.read("kept.sweep.json"), holds("50 of 150 requests failed"));
    CHECK_THAT(run({"lint", folder.path("kept.sweep.json")}).out,
               holds("Waived: Overload test.") && holds(": 1 waived."));

    folder.write("runs/.sweepscope.yaml", replaced(waiver, "h200", "b200"));
    CHECK_THAT(run({"lint", folder.path("runs")}).out, holds("stale-waiver"));

    folder.write("runs/.sweepscope.yaml", "waivers: 3\n");
    CHECK_THAT(run({"lint", folder.path("runs")}).err, holds(".sweepscope.yaml:1: waivers should be a list"));
    CHECK(run({"points", folder.path("runs/a.json")}).status == 0);
}

TEST_CASE("stray results in a checkout do not fail a check of its recipes", "[app]")
{
    Files files = checkout({recipe(), recipe()});
    files["samples/a.json"] = soundResult(8, 1, {{"num_prompts", "150"}});
    files[".sweepscope.yaml"] = "waivers:\n  - {rule: queue-bound, sweep: '*', reason: On purpose.}\n";
    const TempFolder folder(files);
    CHECK_THAT(run({"lint", folder.path()}).out, holds("no findings") && holds("Not checked, as its 1 result"));
    CHECK(run({"lint", folder.path(), folder.path("samples")}).status == 1);
}

TEST_CASE("no output holds a command for a CI runner", "[app]")
{
    const TempFolder folder(
        {{"a.json",
          soundSweep(2, 1, {{"infmax_model_prefix", str("::stop-commands::x")}, {"image", str("a##[error]b")}})},
         {"b.json", soundSweep(2, 1, {{"infmax_model_prefix", str("::stop-commands::x")}, {"image", str("c")}})}});
    const std::string format = GENERATE("text", "markdown", "csv", "json");
    for (const char* command : {"compare", "front", "points"}) {
        CHECK_THAT("\n" + run({command, folder.path("a.json"), folder.path("b.json"), "--format", format}).out,
                   holds("stop-commands") && !holds("\n::") && !holds("##["));
    }
}

} // namespace sweepscope::test
