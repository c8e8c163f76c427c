#include "core/bench/draft/carried_plan.h"
#include "core/render/plot/chart.h"
#include "core/sources/loader.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/plan_runner.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

const std::string searchOfTwelve = "serve: sweepscope simulate --max-num-seqs 12\nworkload: {isl: 32, osl: 40}\n"
                                   "search: {conc: [1, 64], slo: {ttft_p90_ms: 100}}\n";

Dataset datasetAt(const std::string& path)
{
    LoadRequest request;
    request.paths = {path};
    Progress progress;
    return load(request, progress);
}

} // namespace

TEST_CASE("a search finds the simulator's batch, resumes, and keeps its answer in charts and snapshots", "[run]")
{
    const PlanFolder plan(searchOfTwelve);
    const Run done = plan.start({"--format", "json"});
    CAPTURE(done.err);
    REQUIRE(done.status == 0);
    const QJsonValue answer = done.json()["searches"][0];
    CHECK(answer["outcome"] == "found");
    CHECK(Range{11, 13}.holds(answer["highest"].toDouble()));
    CHECK(answer["runs"].toInt() == std::ssize(plan.points()));
    CHECK(answer["runs"].toInt() <= 12);

    const std::string edge = fmt::format("points/server_32x40_c{:04}_r2.json", answer["highest"].toInt());
    REQUIRE(std::filesystem::remove(plan.path("out/" + edge)));
    CHECK_THAT(run({"points", plan.path("out")}).out, holds("not finished; so far concurrency"));
    const Run resumed = plan.start({"--resume"});
    CHECK_THAT(resumed.out, holds("is the highest with p90 TTFT at most 100 ms"));
    CHECK(plan.everythingWritten().contains(edge));

    REQUIRE(run({"snapshot", "save", plan.path("out"), "-o", plan.path("kept.sweep.json")}).status == 0);
    const Dataset kept = datasetAt(plan.path("kept.sweep.json"));
    const Chart chart = buildChart(kept, {});
    CHECK_THAT(chart.panels.at(0).events.at(0).text, holds("highest load: 1"));
    CHECK_THAT(run({"front", plan.path("kept.sweep.json"), "--where", "concurrency=8"}).out,
               holds("is the highest with"));

    for (const auto& [from, to] : {std::pair("100}", "200}"), std::pair("64]", "60]")}) {
        plan.write("plan.yaml", replaced(searchOfTwelve, from, to));
        CHECK_THAT(plan.start({"--resume"}).err, holds("has changed how this point is measured"));
    }

    const Dataset own = datasetAt(plan.path("out/" + edge));
    CHECK_THAT(planFor(own.points.at(0)).text, holds("--max-num-seqs 12") &&
                                                   holds(fmt::format("conc: [{}]", answer["highest"].toInt())) &&
                                                   !holds("search:"));
}

TEST_CASE("a search that no load satisfies says so, and one that reached its top goes on in a wider range", "[run]")
{
    const std::string fast = "serve: sweepscope simulate --speed 20\nworkload: {isl: 16, osl: 4}\nrequests: 8\n";
    const PlanFolder hopeless(fast + "search: {rate: [200, 800], slo: {ttft_p90_ms: 1us}}\n");
    const Run none = hopeless.start();
    CHECK(none.status == 1);
    CHECK_THAT(none.out, holds("no load in the range has") && holds("At 200 req/s"));

    const PlanFolder easy(fast + "search: {conc: [1, 2], slo: {ttft_p90_ms: 9s, interactivity: 1}}\n");
    CHECK_THAT(easy.start().out, holds("concurrency 2, the top of the range") && holds("at least 1 tok/s/user"));
    easy.write("plan.yaml", replaced(easy.read("plan.yaml"), "[1, 2]", "[1, 8]"));
    CHECK_THAT(easy.start({"--resume"}).out, holds("concurrency 8, the top of the range"));
}

TEST_CASE("a search starts a server again that a load has killed, and goes on below", "[run]")
{
    const PlanFolder plan(R"(model: m
serve: sh server.sh {{port}}
workload: {isl: 16, osl: 400}
search: {conc: [1, 16], slo: {ttft_p90_ms: 9s}}
requests: 2x
gate: false
)");
    plan.write("server.sh", replaced(simulatorLine(), "--speed 20", "--speed 5") + R"( &
until curl -s "http://127.0.0.1:$1/metrics" | grep -qE 'num_requests_running.* ([3-9]|[0-9]{2})'; do sleep 0.02; done
kill -9 $!
echo 'CUDA out of memory'
)");
    const Run done = plan.start();
    CAPTURE(done.err);
    CHECK_THAT(done.out, holds("concurrency 2 is the highest") && holds("At 3, the server exited"));
}

TEST_CASE("repeats are added only for the arm whose speed-up is unclear", "[run]")
{
    // Its client reads each figure from a file that is named after the point.
    const PlanFolder plan(R"(serve: sweepscope simulate --speed 20
arms: {base: {}, clear: {env: {A: 1}}, close: {env: {A: 2}}}
client: sh client.sh {{arm}} {{result}}
conc: 8
max-repeats: 12
)");
    plan.write("result.json",
               vllmResult({{"output_throughput", "TPUT"}, {"total_token_throughput", ""}, {"date", ""}}));
    plan.write("client.sh", R"(echo >> "$1.count"
sed "s/TPUT/$(sed -n "$(wc -l < "$1.count")p" "$1.txt")/" result.json > "$2"
)");
    plan.write("base.txt", "1000\n1010\n990\n1000\n1005\n995\n");
    plan.write("clear.txt", "1500\n1510\n1490\n");
    plan.write("close.txt", "1050\n1090\n1070\n1060\n1080\n1070\n");
    const Run done = plan.start();
    CAPTURE(done.err, done.out);
    const QJsonValue arms = run({"arms", plan.path("out"), "--format", "json"}).json()["arms"];
    CHECK(std::tuple(arms[1]["arm"], arms[1]["verdict"], arms[1]["repeats"]) == std::tuple("clear", "faster", 3));
    CHECK(std::tuple(arms[2]["arm"], arms[2]["verdict"], arms[2]["repeats"]) == std::tuple("close", "faster", 6));
    CHECK(Range{1.03, 1.07}.holds(arms[2]["interval"][0].toDouble()));
    CHECK(plan.points().size() == 15);
    CHECK_THAT(plan.start({"--resume"}).err, holds("15 of 15 points are there already"));
}

} // namespace sweepscope::test
