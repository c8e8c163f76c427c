#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/remote_fixtures.h"
#include "tests/support/text_fixtures.h"

#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

const std::string older(40, 'c');
const std::string head(40, 'a');

std::string jobArtifact(int concurrency, const std::string& runner = "h200-x_0")
{
    return fmt::format("finch_1k1k_fp8_vllm_tp4-ep4-dpafalse_disagg-false_spec-none_conc{}_{}", concurrency, runner);
}

FakeArtifact resultOf(int concurrency, double speed = 1, const std::string& runner = "h200-x_0")
{
    return artifactOf("bmk_" + jobArtifact(concurrency, runner), soundRow(concurrency, speed));
}

struct Fetching : FakeServices {
    std::string out = folder().path("out");

    Run fetch(const std::string& url, std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {"fetch", url, "-o", out, "--timeout", "5"});
        return run(more);
    }

    QJsonArray points() const { return run({"points", out, "--format", "json"}).json()["points"].toArray(); }
};

} // namespace

TEST_CASE_METHOD(Fetching, "250 artifacts come in pages, from a storage host that sees no token", "[remote]")
{
    FakeRun& sweep = state.runs.emplace_back();
    for (int concurrency = 1; concurrency <= 250; ++concurrency) {
        sweep.artifacts.push_back(resultOf(concurrency));
    }
    const Run first = fetch(runUrl());
    INFO(first.err);
    REQUIRE(first.status == 0);
    CHECK(points().size() == 250);
    CHECK(api().requests("&page=3").size() == 1);
    REQUIRE(storage().requests().size() == 250);
    for (const HttpRequest& request : storage().requests()) {
        CHECK_FALSE(request.headers.contains("authorization"));
    }
    CHECK(api().requests().front().headers.at("user-agent").starts_with("sweepscope/"));
    CHECK(api().requests().front().headers.at("accept") == "application/vnd.github+json");
    CHECK_FALSE(hasStored(token));
    CHECK_FALSE(hasStored("signed"));

    // A second time it only asks whether the run has changed.
    const std::size_t asked = api().requests().size();
    CHECK(fetch(runUrl()).status == 0);
    CHECK(api().requests().size() == asked + 1);
    CHECK(storage().requests().size() == 250);
}

TEST_CASE_METHOD(Fetching, "collected results come with request counts, and without logs until asked", "[remote]")
{
    const std::string name = jobArtifact(8);
    const std::string row = aggregateRow({{"conc", "8"},
                                          {"median_ttft", "0.12345678"},
                                          {"median_tpot", "0.02512345"},
                                          {"median_itl", "0.02412345"},
                                          {"p99_tpot", ""}});
    const std::string client = vllmResult({{"median_ttft_ms", "123.45678"},
                                           {"median_tpot_ms", "25.12345"},
                                           {"median_itl_ms", "24.12345"},
                                           {"completed", "96"}});
    state.runs = {
        {head,
         {artifactOf("bmk_" + name, row),
          artifactOf("results_bmk", array({row})),
          {"power_audit_" + name,
           archiveOf(ArchiveKind::Zip,
                     {{name + ".json", client}, {"agg_" + name + ".json", row}, {"gpu_metrics.csv", "a,b\n1,2\n"}})},
          // Its benchmark failed.
          {"power_audit_" + jobArtifact(64), archiveOf(ArchiveKind::Zip, {{jobArtifact(64) + ".json", vllmResult()}})},
          {"server_logs_" + name, archiveOf(ArchiveKind::Zip, {{"server.log", "started"}})},
          artifactOf("eval_results_all", "[]")}}};
    CHECK(contains(fetch(runUrl()).err, "left 1 artifact of logs"));
    CHECK(storage().requests().size() == 3);
    REQUIRE(points().size() == 1);
    CHECK(points().at(0)["completed"] == 96);
    CHECK(points().at(0)["failed"] == 4);
    CHECK(points().at(0)["hardware"] == "h200");

    CHECK(fetch(runUrl(), {"--logs"}).status == 0);
    CHECK(std::filesystem::exists(fmt::format("{}/sweepscope-logs/server_logs_{}.zip", out, name)));
    CHECK(points().size() == 1);
}

TEST_CASE_METHOD(Fetching, "of a rerun only the newest counts, even in a folder that held the first", "[remote]")
{
    const std::string onB200 = soundRow(4, 1, {{"hw", str("b200")}});
    state.runs = {
        {head, {resultOf(4, 0.5), resultOf(8, 0.5), artifactOf("bmk_" + jobArtifact(4, "b200-x_0"), onB200)}}};
    REQUIRE(fetch(runUrl()).status == 0);

    state.runs[0].attempt = 2;
    for (FakeArtifact again :
         {resultOf(4, 1, "h200-y_3"), resultOf(8),
          artifactOf("results_bmk", array({soundRow(4, 0.5), soundRow(4), soundRow(8), onB200}))}) {
        again.created = "2026-03-01T11:00:00Z";
        state.runs[0].artifacts.push_back(again);
    }
    CHECK(contains(fetch(runUrl()).err, "2 results were replaced by a rerun"));
    REQUIRE(points().size() == 3);
    for (const QJsonValue point : points()) {
        CHECK(point["ttft_p50_ms"] == 200);
    }
}

TEST_CASE_METHOD(Fetching, "after a rerun, duplicates are told by their rows and not by their names", "[remote]")
{
    const auto resultIn = [](const std::string& precision, double speed, const std::string& runner) {
        return artifactOf(fmt::format("bmk_agentic_finch_tp4_conc16_kvdram_{}_vllm_{}", precision, runner),
                          soundRow(16, speed, {{"precision", str(precision)}}));
    };
    FakeArtifact again = resultIn("fp8", 2, "h200-y_1");
    again.name = "bmk_cut_short_3f2a";
    again.created = "2026-03-01T11:00:00Z";
    state.runs.push_back(
        {head, {resultIn("fp8", 1, "h200-x_0"), resultIn("fp4", 1, "h200-x_0"), again}, {}, "success", 2});
    CHECK_THAT(fetch(runUrl()).err, holds("1 result was replaced"));
    const QJsonArray found = points();
    REQUIRE(found.size() == 2);
    CHECK(found.at(0)["precision"] == "fp4");
    CHECK(found.at(1)["output_tput"].toDouble() == about(2 * found.at(0)["output_tput"].toDouble()));
}

TEST_CASE_METHOD(Fetching, "a review's own artifact is never taken, and a sweep comes before a guess", "[remote]")
{
    const std::string review = archiveOf(
        ArchiveKind::Zip, {{"baseline/rows.json", apiRow()},
                           {"baseline/sweepscope-fetch.json", R"({"format": "sweepscope-fetch", "schema": 1})"}});
    state.commits = {older, head};
    state.runs.push_back({head, {{"sweepscope-review", review}, {"perf-report", review}}});
    CHECK(fetch(pullUrl()).status == 2);
    CHECK(fetch(runUrl(), {"--artifact", "*"}).status == 2);

    state.runs.push_back({head, {artifactOf("smoke-results", soundResult(8))}});
    state.runs.push_back({older, {artifactOf("results_bmk", soundSweep(3))}});
    CHECK(fetch(pullUrl()).status == 0);
    CHECK(points().size() == 3);
}

TEST_CASE_METHOD(Fetching, "a fork's pull request is swept by a run of the main branch", "[remote]")
{
    const std::string ofMain(40, 'b');
    state.headRepository = "other/bench";
    for (const auto& [number, size] : {std::pair(7, 3), std::pair(77, 5)}) {
        state.runs.push_back({ofMain,
                              {artifactOf("results_bmk", soundSweep(size))},
                              {},
                              "success",
                              1,
                              fmt::format("e2e Test - External PR #{} @ {}", number, head.substr(0, 12))});
    }
    const Run fetched = fetch(pullUrl(), {"--format", "json"});
    CHECK(fetched.json()["run"]["commit"].toString().toStdString() == head);
    CHECK(fetched.json()["caveats"].toArray().isEmpty());
    CHECK(points().size() == 3);
}

TEST_CASE_METHOD(Fetching, "the run that asks is not still going, unless its benchmarks are", "[remote]")
{
    const ScopedVariable own("GITHUB_RUN_ID", "2");
    state.runs.push_back({head, {resultOf(4)}});
    state.runs.push_back({head, {}, {{"review", ""}}, ""});
    CHECK_THAT(fetch(pullUrl()).err, !holds("still going"));
    state.runs.back().artifacts.push_back(resultOf(8));
    CHECK_THAT(fetch(pullUrl()).err, !holds("still going"));
    state.runs.back().jobs.push_back({"sweep", ""});
    CHECK_THAT(fetch(pullUrl()).err, holds("still going"));
}

TEST_CASE_METHOD(Fetching, "a fetch replaces no file that it did not write", "[remote]")
{
    state.runs.push_back({head, {artifactOf("results_bmk", soundSweep(3))}});
    folder().write("out/results_bmk.zip", "Mine");
    CHECK(fetch(runUrl()).status == 2);
    CHECK(folder().read("out/results_bmk.zip") == "Mine");
}

TEST_CASE_METHOD(Fetching, "failed jobs are failed points with a link", "[remote]")
{
    state.runs = {{head,
                   {resultOf(4), resultOf(8)},
                   {{"single-node 1k1k / / p1 | finch fp8 cluster:h200-x vllm TP4/EP4 c4", "success"},
                    {"single-node 1k1k / / p1 | finch fp8 cluster:h200-x vllm TP4/EP4 c64"},
                    {"single-node 1k1k / / p1 | finch fp8 cluster:h200-x vllm TP4/EP4 c8 | eval"},
                    {"single-node 1k1k / / p1 | finch fp8 cluster:h200-x vllm TP4/EP4 c128", "cancelled"}},
                   "failure"}};
    const Run fetched = fetch(runUrl(), {"--format", "json"});
    CHECK(fetched.status == 0);
    CHECK(fetched.json()["failed_points"] == 2);
    CHECK(fetched.json()["caveats"][0] == "1 job was cancelled, so points may be missing.");

    const QJsonValue failed =
        run({"points", out, "--where", "status=failed", "--where", "bucket=serving", "--format", "json"})
            .json()["points"];
    REQUIRE(failed.toArray().size() == 1);
    CHECK(failed[0]["concurrency"] == 64);
    CHECK(failed[0]["topology"] == "TP4 EP4");
    CHECK(failed[0]["run_url"].toString().toStdString() == runUrl() + "/job/501");
    CHECK(failed[0]["reason"].toString().contains(R"(failed at "Launch job script")"));
    CHECK(run({"front", out, "--format", "json"}).json()["panels"].toArray().size() == 1);

    // The caveat and the link last in a snapshot.
    const std::string snapshot = folder().path("kept.sweep.json");
    REQUIRE(run({"snapshot", "save", out, "-o", snapshot}).status == 0);
    const QJsonValue kept = run({"points", snapshot, "--format", "json"}).json();
    CHECK(kept["points"].toArray().size() == 4);
    CHECK(kept["notes"][0] == "1 job was cancelled, so points may be missing.");
}

TEST_CASE_METHOD(Fetching, "a pull request's results may lie behind green runs that have none", "[remote]")
{
    state.commits = {older, head};
    state.runs = {{older, {artifactOf("results_bmk", soundSweep(3))}},
                  {older, {resultOf(4)}, {}, "cancelled"},
                  {std::string(40, 'd'), {artifactOf("results_bmk", soundSweep(5))}},
                  {head, {artifactOf("results_bmk", "[]"), artifactOf("run-stats", "{}")}},
                  {head, {{"test-results", archiveOf(ArchiveKind::Zip, {{"junit.xml", "<a/>"}})}}}};
    state.pullFiles = {recipePath("a.yaml"), "README.md", "perf-changelog.yaml"};
    state.changedFiles = {"README.md", "perf-changelog.yaml", recipePath("someone-elses.yaml")};
    SECTION("and nothing that matters changed since")
    {
        const Run fetched = fetch(pullUrl() + "/files", {"--format", "json"});
        CHECK(fetched.json()["run"]["url"].toString().toStdString() == runUrl(1));
        CHECK(fetched.json()["points"] == 3);
        CHECK(fetched.json()["caveats"].toArray().isEmpty());
    }
    SECTION("and the chart says if recipes changed since")
    {
        state.changedFiles.push_back(recipePath("a.yaml"));
        const std::string caveat =
            "The results are of ccccccc, not of the head aaaaaaa, and recipes changed after it: a.yaml.";
        CHECK(contains(fetch(pullUrl()).err, caveat));
        CHECK(contains(run({"front", out, "--format", "json"}).out, caveat));
    }
    SECTION("and a later run that failed outright is told of")
    {
        state.runs.push_back({head, {}, {{"multi-node 1k1k / finch fp8 h200 vllm TP4 c4"}}, "failure"});
        CHECK(contains(fetch(pullUrl()).err, "The later run 6 left no result: 1 benchmark job failed."));
        CHECK(points().size() == 3);
    }
    SECTION("and such a run alone is an error")
    {
        const Run fetched = fetch(runUrl(4));
        CHECK(fetched.status == 2);
        CHECK(contains(fetched.err, "holds no results; fetch its pull request"));
        CHECK_FALSE(std::filesystem::exists(out));
    }
}

TEST_CASE_METHOD(Fetching, "another project's artifacts are found by their content, or by name", "[remote]")
{
    state.runs = {{head, {artifactOf("benchmark-results", vllmResult()), {"../../nightly.json", sglangResult()}}}};
    CHECK(fetch(runUrl()).status == 0);
    REQUIRE(points().size() == 1);
    CHECK(points().at(0)["source"]["format"] == "vllm-bench-json");

    folder().write("out/mine.txt", "kept");
    CHECK(fetch(runUrl(), {"--artifact", "*nightly*"}).status == 0);
    REQUIRE(points().size() == 1);
    CHECK(points().at(0)["source"]["path"].toString().endsWith("_.._.._nightly.json"));
    CHECK(folder().read("out/mine.txt") == "kept");
    CHECK(contains(fetch(pullUrl()).err, "holds a fetch of " + runUrl()));
}

TEST_CASE_METHOD(Fetching, "a run that grows is followed to its end", "[remote]")
{
    state.runs = {{head, {}, {}, ""}};
    CHECK(contains(fetch(runUrl()).err, "--follow waits for them"));

    std::atomic<int> looks = 0;
    state.intercept = [&](const Exchange& exchange) {
        const int look = exchange.path.ends_with("/runs/1") ? ++looks : 0;
        change([look](State& now) {
            if (look == 2 || look == 4) {
                now.runs[0].artifacts.push_back(resultOf(look));
            } else if (look == 6) {
                now.runs[0].artifacts.push_back(
                    artifactOf("results_bmk", array({soundRow(2), soundRow(4), soundRow(8)})));
                now.runs[0].conclusion = "success";
            }
        });
        // One look is lost.
        return look == 5;
    };
    const Run followed = fetch(runUrl(), {"--follow", "--poll", "0.02", "--format", "json"});
    INFO(followed.err);
    CHECK(followed.status == 0);
    CHECK(followed.err.find("1 point so far") < followed.err.find("2 points so far"));
    CHECK(contains(followed.err, "2 points so far"));
    CHECK(followed.json()["points"] == 3);
    CHECK(followed.json()["files"] == QJsonArray{"results_bmk.zip"});
    CHECK(followed.json()["caveats"].toArray().isEmpty());
    CHECK(storage().requests().size() == 3);
    CHECK(api().requests("/runs/1").back().headers.contains("if-none-match"));
}

TEST_CASE_METHOD(Fetching, "the InferenceX API gives its models, and their rows by date", "[remote]")
{
    state.rows = {{"Finch 9B+", array({soundApiRow(4, "2026-03-01"), soundApiRow(8, "2026-03-01")})}, {"Wren", "[]"}};
    CHECK(run({"fetch", "--models"}).out == "Finch 9B+\nWren\n");
    SECTION("by name in any case, by the rows' own key, or by URL")
    {
        const std::string url = GENERATE(as<std::string>(), "inferencex:finch 9b+", "inferencex:finch", "");
        CHECK(fetch(url.empty() ? rows().url() + "/api/v1/benchmarks?model=Finch%209B%2B" : url).status == 0);
        CHECK(points().size() == 2);
        CHECK(rows().requests("/api/v1/benchmarks?model=Finch%209B%2B").size() == 1);
        CHECK_FALSE(rows().requests().back().headers.contains("authorization"));
    }
    SECTION("as of a day")
    {
        CHECK(fetch("inferencex:Finch 9B+", {"--date", "2026-03-02"}).status == 0);
        CHECK(rows().requests("&date=2026-03-02").size() == 1);
        CHECK(contains(fetch("inferencex:Finch 9B+", {"--date", "March"}).err, "expected a date like"));
    }
    SECTION("all of them")
    {
        CHECK(fetch("inferencex:Finch 9B+", {"--history", "8k/1k"}).status == 0);
        CHECK(rows().requests("/api/v1/benchmarks/history?model=Finch%209B%2B&isl=8192&osl=1024").size() == 1);
    }
    SECTION("with gzip that no header announces")
    {
        state.intercept = [this](const Exchange& exchange) {
            exchange.answer(200, archiveOf(ArchiveKind::Gz, {{"", state.rows.begin()->second}}));
            return true;
        };
        CHECK(fetch("inferencex:Finch 9B+").status == 0);
        CHECK(points().size() == 2);
    }
    SECTION("or says what it lacks")
    {
        CHECK(contains(fetch("inferencex:Heron").err, "has no model 'Heron'; it has Finch 9B+ and Wren"));
        CHECK(contains(fetch("inferencex:Wren").err, "has no rows of Wren"));
    }
}

TEST_CASE("a fetched folder of schema 1 opens whole", "[remote]")
{
    const Run opened = run({"points", SWEEPSCOPE_TEST_FILES "/fetch-schema-1", "--format", "json"});
    CHECK(opened.status == 0);
    CHECK(contains(opened.err, "The run is still going"));
    const QJsonValue points = opened.json()["points"];
    REQUIRE(points.toArray().size() == 2);
    CHECK(points[1]["status"] == "failed");
    CHECK(points[1]["concurrency"] == 64);

    const TempFolder newer(Files{{"sweepscope-fetch.json", R"({"format": "sweepscope-fetch", "schema": 99})"}});
    CHECK(contains(run({"points", newer.path()}).err, "upgrade to open it"));
}

} // namespace sweepscope::test
