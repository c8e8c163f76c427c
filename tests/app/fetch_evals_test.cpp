#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/remote_fixtures.h"

#include "core/sources/loader.h"
#include "core/support/text.h"

namespace sweepscope::test {
namespace {

/// Lowest first.
std::vector<double> scoresIn(const Dataset& dataset)
{
    std::vector<double> scores;
    scores.reserve(dataset.evals.size());
    for (const Eval& eval : dataset.evals) {
        scores.push_back(eval.scores.at(0).value);
    }
    std::ranges::sort(scores);
    return scores;
}

Dataset openedFolder(const std::string& path)
{
    LoadRequest request;
    request.paths = {path};
    Progress progress;
    return load(request, progress);
}

struct FetchingEvals : FakeServices {
    std::string out = folder().path("out");

    FetchingEvals()
    {
        state.runs.emplace_back().artifacts = {artifactOf("results_bmk", soundSweep(3)),
                                               evalOfJob("eval_finch_h200-0", 0.91),
                                               artifactOf("eval_results_all", array({collectedEval(0.95)}))};
        state.rows = {{"Finch-9B", array({soundApiRow(4, "2026-02-20")})}};
    }

    std::vector<FakeArtifact>& artifacts() { return state.runs.front().artifacts; }

    Run fetch(const std::string& url, std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {"fetch", url, "-o", out, "--timeout", "5", "--format", "json"});
        return run(more);
    }

    std::vector<double> scores() const { return scoresIn(openedFolder(out)); }
};

} // namespace

TEST_CASE_METHOD(FetchingEvals, "a run's evals are the collected ones, or else the scores of each job", "[remote]")
{
    std::vector<double> expected{0.91};
    SECTION("collected")
    {
        expected = {0.95};
    }
    SECTION("not yet collected")
    {
        artifacts().pop_back();
    }
    SECTION("expired")
    {
        artifacts().back().isExpired = true;
    }
    SECTION("collected before a job's upload")
    {
        artifacts()[1].created = "2026-03-01T11:00:00Z";
    }
    SECTION("a job ran again, on another runner")
    {
        state.runs.front().attempt = 2;
        artifacts().push_back(evalOfJob("eval_finch_h200-3", 0.12));
        artifacts().back().created = "2026-03-01T08:00:00Z";
        artifacts().push_back(evalOfJob("eval_../../finch", 0.93, 16));
        expected = {0.91, 0.93};
    }
    const Run fetched = fetch(runUrl());
    INFO(fetched.err);
    CHECK(fetched.status == 0);
    CHECK(fetched.json()["points"] == 3);
    CHECK(fetched.json()["evals"] == static_cast<int>(expected.size()));
    CHECK(fetched.json()["lost_evals"].toArray().isEmpty());
    CHECK(scores() == expected);
    for (const QJsonValue file : fetched.json()["files"].toArray()) {
        CHECK_FALSE(file.toString().contains("samples"));
        CHECK_FALSE(file.toString().contains("/../"));
    }
}

TEST_CASE_METHOD(FetchingEvals, "the collected evals replace those of the jobs in the folder", "[remote]")
{
    const FakeArtifact collected = artifacts().back();
    artifacts().pop_back();
    REQUIRE(fetch(runUrl()).status == 0);
    artifacts().push_back(collected);
    REQUIRE(fetch(runUrl(), {"--refresh"}).status == 0);
    CHECK(scores() == std::vector{0.95});
}

TEST_CASE_METHOD(FetchingEvals, "evals that cannot be had are named, and cost no speed result", "[remote]")
{
    std::string url = runUrl();
    SECTION("of a run")
    {
        artifacts()[1].isExpired = artifacts()[2].isExpired = true;
    }
    SECTION("of an API without the route, or with another answer")
    {
        state.evals = GENERATE(as<std::string>(), "", R"({"error": "none"})");
        url = "inferencex:finch";
    }
    const Run fetched = fetch(url);
    CHECK(fetched.status == 0);
    CHECK(fetched.json()["points"].toInt() > 0);
    CHECK(fetched.json()["caveats"].toArray().isEmpty());
    CHECK(fetched.json()["lost_evals"].toArray().size() == 1);
    CHECK(contains(fetched.err, "were not fetched"));
}

TEST_CASE_METHOD(FetchingEvals, "the API's evals are those of the model, as of the day", "[remote]")
{
    state.evals =
        array({publishedEval(0.96, "2026-03-05"), publishedEval(0.95, "2026-02-20", {{"run_url", str(runUrl(12))}}),
               publishedEval(0.94, "2026-01-10", {{"run_url", str(runUrl(123))}}),
               publishedEval(0.5, "2026-02-20", {{"model", str("albatross")}})});
    const std::string url = rows().url() + "/api/v1/benchmarks?model=Finch-9B";
    const auto [query, expected] =
        GENERATE(table<std::string, std::vector<double>>({{"", {0.94, 0.95, 0.96}},
                                                          {"&date=2026-02-20", {0.94, 0.95}},
                                                          {"&date=2026-02-20&exact=true", {0.95}},
                                                          {"&runId=12&exactRun=true", {0.95}}}));
    REQUIRE(fetch(url + query).status == 0);
    CHECK(scores() == expected);
}

TEST_CASE("a fetched folder of schema 2 opens whole", "[remote]")
{
    const Dataset dataset = openedFolder(SWEEPSCOPE_TEST_FILES "/fetch-schema-2");
    CHECK(dataset.problems.empty());
    CHECK(dataset.points.size() == 1);
    CHECK(scoresIn(dataset) == std::vector{0.95});
    REQUIRE(dataset.fetches.size() == 1);
    CHECK(dataset.fetches.front().lostEvals.size() == 1);
    CHECK(dataset.fetches.front().run.value_or(FetchedRun()).succeeded.value_or(SucceededJobs()).evals == 2);
}

} // namespace sweepscope::test
