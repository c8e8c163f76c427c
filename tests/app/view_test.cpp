#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/eval_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/temp_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <fmt/format.h>

namespace sweepscope::test {
namespace {

TEST_CASE("a snapshot's view is the default of each command, and any option replaces its part", "[app]")
{
    const TempFolder folder(Files{
        {"rows.json", array({rowAt(20, 1000, 64), rowAt(50, 400, 4), rowAt(80, 1500, 16, {{"hw", str("b200")}})})}});
    const std::string snapshot = folder.path("a.sweep.json");
    REQUIRE(run({"snapshot", "save", folder.path("rows.json"), "--where", "hardware=h200", "--where",
                 "interactivity>30", "--y", "output_tput_per_gpu", "--at", "50", "-o", snapshot})
                .status == 0);

    CHECK(run({"front", snapshot}).out == run({"front", folder.path("rows.json"), "--where", "hardware=h200", "--where",
                                               "interactivity>30", "--y", "output_tput_per_gpu", "--at", "50"})
                                              .out);
    CHECK_THAT(run({"front", snapshot}).err, holds("keeps to interactivity over 30"));
    CHECK_THAT(
        run({"front", snapshot, "--y", "total_tput_per_gpu", "--where", "hardware=h200", "--format", "json"}).out,
        holds(R"("y": "total_tput_per_gpu")") && !holds("over 30"));
    CHECK(run({"points", snapshot, "--format", "json"}).json()["points"].toArray().size() == 2);
}

TEST_CASE("a snapshot of two sides gives their verdict again, whatever chose them and whatever told the noise", "[app]")
{
    std::vector<std::string> days;
    for (int day = 10; day < 22; ++day) {
        for (const int load : {4, 16, 64}) {
            days.push_back(soundApiRow(load, fmt::format("2026-03-{}", day), day % 2 == 0 ? 1 : 0.85));
        }
    }
    const TempFolder folder({{"main/rows.json", soundSweep(4)},
                             {"main/evals.json", evalRow(0.95)},
                             {"pr/rows.json", array({soundRow(1), soundRow(2, 1.3), soundRow(4, 1.3)})},
                             {"pr/evals.json", evalRow(0.12)},
                             {"days.json", array(days)},
                             {"arms.json", array({armRow("none", 4, 200, 1), armRow("mtp", 4, 300, 1)})}});
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{folder.path("pr"), "--base", folder.path("main")}, ""},
        {{folder.path("pr"), "--base", folder.path("main"), "--swap", "--threshold", "40%"}, ""},
        {{folder.path("days.json"), "--base-where", "date=2026-03-20", "--candidate-where", "date=2026-03-21"}, ""},
        {{folder.path("arms.json")}, "--compare"}};
    const auto& [sides, asSnapshot] = cases.at(GENERATE(0U, 1U, 2U, 3U));
    std::vector<std::string> saving{"snapshot", "save", "-o", folder.path("a.sweep.json"), asSnapshot};
    std::erase(saving, "");
    std::vector<std::string> comparing{"compare", "--format", "json"};
    for (auto* words : {&saving, &comparing}) {
        words->insert(words->end(), sides.begin(), sides.end());
    }
    REQUIRE(run(saving).status == 0);

    const Run before = run(comparing);
    const Run after = run({"compare", folder.path("a.sweep.json"), "--format", "json"});
    CHECK(after.status == before.status);
    for (const char* key : {"summary", "method", "base", "candidate"}) {
        CHECK(after.json()[key].toString().toStdString() == before.json()[key].toString().toStdString());
    }
    CHECK(after.json()["pairs"] == before.json()["pairs"]);
    CHECK(run({"snapshot", "verify", folder.path("a.sweep.json")}).status == 0);
}

TEST_CASE("a snapshot cannot make its reader open other paths", "[app]")
{
    const TempFolder folder({{"a.json", soundSweep(2)}, {"b.json", soundSweep(2, 0.5)}});
    run({"snapshot", "save", folder.path("b.json"), "--base", folder.path("a.json"), "-o",
         folder.path("s.sweep.json")});
    folder.write("s.sweep.json", replaced(folder.read("s.sweep.json"), R"("name": "a.json")",
                                          R"("name": "a.json", "recipes": "/nowhere", "sources": ["/nowhere"])"));
    const Run compared = run({"compare", folder.path("s.sweep.json")});
    CHECK_THAT(compared.out, holds("Regressed"));
    CHECK_THAT(compared.err, !holds("nowhere"));
}

TEST_CASE("a snapshot keeps its comparison when a tool has sorted its keys", "[app]")
{
    const TempFolder folder({{"old.json", soundSweep(8)}, {"new.json", soundSweep(8, 0.5)}});
    const std::string claim(5000, 'x');
    REQUIRE(run({"snapshot", "save", folder.path("new.json"), "--base", folder.path("old.json"), "--claim", claim, "-o",
                 folder.path("a.sweep.json")})
                .status == 0);
    const QByteArray sorted = QJsonDocument::fromJson(QByteArray::fromStdString(folder.read("a.sweep.json"))).toJson();
    const TempFolder other(Files{{"a.sweep.json", sorted.toStdString()}});
    CHECK(run({"compare", other.path("a.sweep.json"), "--format", "json"}).json()["verdict"] == "regressed");
}

TEST_CASE("a report opens with what changed, and folds away what did not", "[app]")
{
    std::vector<std::string> before;
    std::vector<std::string> after;
    for (const std::string model : {"ant", "bee", "cat"}) {
        for (const int load : {1, 2, 4, 8, 16}) {
            before.push_back(soundRow(load, 1, {{"infmax_model_prefix", str(model)}, {"image", str("one")}}));
            after.push_back(
                soundRow(load, model == "cat" && load > 1 ? 0.6 : 1,
                         {{"infmax_model_prefix", str(model)}, {"image", str(model == "cat" ? "two" : "one")}}));
        }
    }
    const TempFolder folder({{"old.json", array(before)}, {"new.json", array(after)}});
    REQUIRE(
        run({"export", folder.path("new.json"), "--base", folder.path("old.json"), "-o", folder.path("out")}).status ==
        0);
    const std::string report = folder.read("out/report.md");
    const std::string inSight = report.substr(0, report.find("<details>"));

    CHECK(report.starts_with(
        "# Regressed: total throughput per GPU -40.0%, median TPOT +66.7% on cat 1k/1k H200 vllm FP8\n"));
    CHECK_THAT(std::string(split(report, "\n").at(2)), holds("**Why:** image") && holds("→ two."));
    CHECK_THAT(std::string(split(report, "\n").at(5)), holds("cat 1k/1k") && holds("worse"));
    CHECK_THAT(inSight, holds("## cat") && !holds("## ant") && !holds("concurrency 1 |"));
    CHECK_THAT(report, holds("<summary>1 configuration within noise</summary>") &&
                           holds("<summary>2 more workloads</summary>\n\n## ant"));
}

} // namespace
} // namespace sweepscope::test
