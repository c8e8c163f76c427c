#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"
#include "tests/support/plan_runner.h"
#include "tests/support/server_fixtures.h"

#include <QCryptographicHash>

namespace sweepscope::test {
namespace {

const std::string smallSweep = "workload: {isl: 24, osl: 8}\nconc: [2]\nrequests: 6\n";
const std::string simulator = "serve: sweepscope simulate --speed 20\n";

std::string planFor(const ScriptedServer& server)
{
    return "model: m\nendpoint: " + server.url() + "\n";
}

} // namespace

TEST_CASE("a plan is linted before anything starts, and --plan-only starts nothing", "[app]")
{
    const PlanFolder sound(
        "model: m\nserve: touch started {{port}}\narms: {a: {}, b: {append: \"'x y'\", env: {A: 1}}}\n" + smallSweep);
    const Run shown = sound.start({"--plan-only"});
    CHECK(shown.status == 0);
    CHECK_THAT(shown.out,
               holds("$ A=1 touch started {{port}} 'x y'") && holds("24/8, concurrency 2, repeat 1: 6 requests"));
    CHECK(sound.start({"--plan-only", "--format", "json"}).json()["points"][1]["arm"] == "b");

    sound.write("plan.yaml", sound.read("plan.yaml") + "reqests: 1\n");
    const Run unknown = sound.start({"--format", "json"});
    CHECK(unknown.status == 2);
    CHECK(unknown.json()["problems"][0]["line"] == 7);
    sound.write("plan.yaml", "model: m\nserve: touch started {{port}}\narms: {a: {}, b: {}}\n" + smallSweep);
    const Run identical = sound.start();
    CHECK(identical.status == 1);
    CHECK_THAT(identical.err, holds("plan.yaml:3:") && holds("identical-arms"));
    CHECK_FALSE(std::filesystem::exists(sound.path("started")));
    CHECK_FALSE(std::filesystem::exists(sound.path("out")));
    CHECK(run({"run", sound.path("plan.yaml")}).status == 2);
    CHECK(run({"simulate", "--speed", "nan"}).status == 2);
}

TEST_CASE("arms pass the gate, are measured and compared, and are simulated wherever they appear", "[run]")
{
    const PlanFolder plan(
        simulator + "hardware: h100\nframework: vllm\narms: {base: {}, draft: {append: --num-speculative-tokens 3}}\n"
                    "workload: {isl: [24, 200], osl: 16}\nconc: [1, 4]\nrequests: 8\nrepeats: 2\n");
    const Run done = plan.start({"--format", "json"});
    CAPTURE(done.err);
    REQUIRE(done.status == 0);
    const std::string out = plan.path("out");
    const Run listed = run({"points", out, "--format", "json"});
    CHECK(done.out == listed.out);
    CHECK(listed.err.empty());
    REQUIRE(plan.points().size() == 16);
    for (const QJsonValue& point : plan.points()) {
        CHECK(point["completed"] == 8);
        CHECK(point["mean_input_tokens"] == point["isl"]);
        CHECK(point["mean_output_tokens"] == 16);
        CHECK(point["simulated"] == true);
        CHECK(point["unverified"].isUndefined());
        CHECK(point["acceptance_length"].isUndefined() == (point["arm"] == "base"));
    }
    CHECK(plan.points("correctness", "draft").at(0)["status"] == "ok");
    const QJsonValue arms = run({"arms", out, "--format", "json"}).json()["arms"];
    CHECK(arms.toArray().size() == 8);
    CHECK(arms[1]["spec"] == "draftx3");
    CHECK(arms[1]["speedup"].toDouble() > 0);
    CHECK_THAT(run({"front", out, "--series-by", "hardware"}).out, holds("Simulated:") && holds("Repeats pooled"));
    CHECK_THAT(run({"compare", out}).out, holds("Simulated:"));
    REQUIRE(run({"snapshot", "save", out, "-o", plan.path("a.sweep.json")}).status == 0);
    CHECK_THAT(plan.read("a.sweep.json"), holds("\"schema\": 5"));
    run({"export", plan.path("a.sweep.json"), "-o", plan.path("a.svg")});
    CHECK_THAT(plan.read("a.svg"), holds("Simulated:"));

    // Without our own part, it is what vLLM's client writes.
    QJsonObject record = QJsonDocument::fromJson(plan.read("out/points/base_24x16_c0004_r1.json").c_str()).object();
    const QJsonValue own = record.take("sweepscope");
    CHECK(own["plan"].isUndefined());
    CHECK(own["host"]["cores"].toInt() > 0);
    CHECK(own["versions"]["server"] == own["versions"]["sweepscope"]);
    plan.write("vllm.json", QJsonDocument(record).toJson().toStdString());
    const QJsonValue plain = run({"points", plan.path("vllm.json"), "--format", "json"}).json()["points"][0];
    CHECK(plain["source"]["format"] == "vllm-bench-json");
    CHECK(plain["tpot_p50_ms"] == record["median_tpot_ms"]);
    CHECK(plain["concurrency"] == 4);
    CHECK(plain["simulated"] == true);
}

TEST_CASE("other output than the first arm's, or than a reference's, makes points unverified", "[run]")
{
    const PlanFolder plan(simulator + "arms: {base: {}, other: {append: --seed 1}}\n" + smallSweep);
    const Run done = plan.start();
    CHECK(done.status == 1);
    CHECK_THAT(done.out, holds("not meaningful: unverified-output"));
    CHECK(plan.points("serving", "base").at(0)["unverified"].isUndefined());
    CHECK(plan.points("serving", "other").at(0)["unverified"] == true);
    CHECK(plan.points("serving", "other").at(0)["status"] == "ok");
    CHECK(plan.points("correctness", "other").at(0)["status"] == "failed");
    CHECK_THAT(run({"front", plan.path("out")}).out, holds("failed for the arm other") && !holds("passed"));

    const PlanFolder later(simulator + "arms: {base: {}, other: {append: --seed 1}}\ngate: {reference: " +
                           plan.path("out/gate/other.json") + "}\n" + smallSweep);
    later.start();
    CHECK_THAT(textOf(later.points("serving", "base").at(0)["unverified_reason"]), holds("other.json on 4 of 4"));
    CHECK(later.points("serving", "other").at(0)["unverified"].isUndefined());
}

TEST_CASE("pinning ranks is an A/B against the plan's first arm, whatever that is called", "[run]")
{
    const PlanFolder plan(
        "serve: sweepscope simulate --data-parallel-size 4 --max-num-seqs 4\n"
        "arms: {routed: {}, pinned: {dp-rank-roundrobin: 4}}\nworkload: {isl: 24, osl: 32}\nconc: 16\nrequests: 96\n");
    CHECK(plan.start().status == 0);
    const QJsonValue arms = run({"arms", plan.path("out"), "--format", "json"}).json()["arms"];
    CHECK(arms[0]["arm"] == "routed");
    CHECK(arms[1]["speedup"].toDouble() > 1.2);
    CHECK(plan.points("serving", "pinned").at(0)["settings"]["dp_rank_roundrobin"] == "4");
}

TEST_CASE("a server that cannot answer the gate has failed points, and is not timed", "[run]")
{
    const ScriptedServer server(
        completionsBy([](const Exchange& exchange) { exchange.answer(400, "no chat template \xFF"); }));
    const PlanFolder plan(planFor(server) + "gate: {reference: r.jsonl}\n" + smallSweep);
    plan.write("r.jsonl", R"({"prompt": "Hi", "output": "Hello"})");
    CHECK(plan.start().status == 1);
    CHECK(server.requests("completions").size() == 1);
    CHECK(plan.points().at(0)["status"] == "failed");
    CHECK_THAT(textOf(plan.points().at(0)["reason"]), holds("HTTP 400: no chat template"));
}

TEST_CASE("streams that never finish are no successes", "[run]")
{
    const ScriptedServer server(completionsBy([](const Exchange& exchange) {
        exchange.beginStream();
        exchange.sendChunk(tokenEvent() + tokenEvent());
        exchange.endStream();
    }));
    const PlanFolder plan(planFor(server) + "gate: false\nworkload: {isl: 8, osl: 8}\nconc: 4\nrequests: 32\n");
    CHECK(plan.start().status == 1);
    const QJsonValue point = plan.points().at(0);
    CHECK(std::tuple(point["completed"].toInt(-1), point["failed"].toInt()) == std::tuple(0, 32));
    CHECK(point["ttft_p50_ms"].isUndefined());
    CHECK_THAT(textOf(point["reason"]), holds("without a finish reason"));
}

TEST_CASE("some failed requests, or too few for the concurrency, are flagged on a point that stands", "[run]")
{
    const ScriptedServer server(completionsBy([](const Exchange& exchange) {
        contains(exchange.body, "bad") ? exchange.answer(429, "a private row") : exchange.stream(4);
    }));
    const PlanFolder plan(planFor(server) + "workload: {replay: rows.jsonl}\nconc: 16\n");
    plan.write("rows.jsonl", "{\"prompt\":\"a\"}\n{\"prompt\":\"bad\"}\n{\"prompt\":\"c\"}\n");
    const Run done = plan.start();
    CHECK(done.status == 1);
    CHECK_THAT(done.err, holds("error: failed-requests") && holds("warning: client-bound") &&
                             holds("cannot reach concurrency 16"));
    CHECK(plan.points().at(0)["completed"] == 2);
    CHECK(server.requests("/chat/completions").empty());
    CHECK_THAT(plan.read("out/points/server_c0016_r1.json"), holds("HTTP 429: a private row"));
    CHECK_THAT(run({"points", plan.path("out"), "--format", "json"}).out, holds("HTTP 429") && !holds("private row"));
}

TEST_CASE("a replay is sent as written and recorded by its SHA-256, which the plan may pin", "[run]")
{
    const ScriptedServer server(completionsBy([](const Exchange& exchange) { exchange.stream(4); }));
    const std::string rows =
        R"({"messages":[{"role":"user","content":"confidential"}],"tools":[{"function":{"parameters":{"required":{}}}}]})";
    const std::string sha256 =
        QCryptographicHash::hash(QByteArrayView(rows), QCryptographicHash::Sha256).toHex().toStdString();
    const PlanFolder plan(planFor(server) + "workload: {replay: agents.jsonl, sha256: " + sha256 + "}\nconc: 1\n");
    plan.write("agents.jsonl", rows + "\n");
    const Run refused = plan.start();
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, holds("plan.yaml:3: agents.jsonl is not the file that is pinned"));
    CHECK(server.requests().empty());

    plan.write("agents.jsonl", rows);
    CHECK(plan.start().status == 0);
    CHECK_THAT(server.requests("completions").back().body, holds(R"("required":[])") && holds(R"("model":"m")"));
    CHECK(plan.points().at(0)["scenario"] == "agents");
    CHECK_THAT(plan.read("out/points/server_c0001_r1.json"),
               holds(R"("replay_sha256": ")" + sha256) && !holds("confidential"));
}

TEST_CASE("prompts are fresh for each request, warm-up and repeat", "[run]")
{
    const ScriptedServer server(completionsBy([](const Exchange& exchange) { exchange.stream(8); }));
    const PlanFolder plan(planFor(server) +
                          "workload: {isl: 24, osl: 8}\nconc: [1, 2]\nrequests: 5\nwarmup: 3\nrepeats: 2\n");
    plan.start();
    std::set<std::string> bodies;
    for (const HttpRequest& request : server.requests("completions")) {
        if (contains(request.body, R"("max_tokens": 8)")) {
            CHECK(bodies.insert(request.body).second);
        }
    }
    CHECK(bodies.size() == 2UL * (3 + 2 * 5));
}

TEST_CASE("the API key reaches the server, and nothing that is written or printed", "[run]")
{
    const std::string key = "sk-invented-123";
    const ScriptedServer server(
        [](const Exchange& exchange) { exchange.answer(401, "bad " + exchange.headers.at("authorization")); });
    const PlanFolder remote("model: m\nendpoint: {url: '" + server.url() + "', api-key-env: SWEEPSCOPE_TEST_KEY}\n" +
                            smallSweep);
    CHECK_THAT(remote.start().err, holds("plan.yaml:2: the environment variable SWEEPSCOPE_TEST_KEY should hold"));
    const PlanFolder local("model: m\nserve: sh -c 'echo error $SWEEPSCOPE_TEST_KEY $HF_TOKEN; exit 1' {{port}}\n"
                           "api-key-env: SWEEPSCOPE_TEST_KEY\nenv: {HF_TOKEN: hf-invented-456}\n" +
                           smallSweep);
    qputenv("SWEEPSCOPE_TEST_KEY", key.c_str());
    for (const PlanFolder* plan : {&remote, &local}) {
        const Run done = plan->start();
        std::string everything = done.out + done.err + plan->start({"--plan-only"}).out;
        for (const auto& [name, bytes] : plan->everythingWritten()) {
            everything += bytes;
        }
        CHECK_THAT(everything, holds("(hidden)") && !holds("invented"));
    }
    qunsetenv("SWEEPSCOPE_TEST_KEY");
    CHECK(server.requests("completions").at(0).headers.at("authorization") == "Bearer " + key);
}

TEST_CASE("another client's result is loaded like our own, and its failure is a failed point", "[run]")
{
    const PlanFolder plan(simulator + "client: sh client.sh {{conc}} {{result}} {{url}} {{isl}}\nworkload: {isl: 1024, "
                                      "osl: 128}\nconc: [8, 9, 10, 11]\n");
    plan.write("8.json", vllmResult({{"max_concurrency", "8"}}));
    plan.write("9.json", vllmResult({{"max_concurrency", "9"}, {"output_throughput", "0"}}));
    plan.write("client.sh",
               "echo $3 $4 > seen\n[ $1 = 10 ] && echo 'ValueError: no dataset' && exit 3\ncp $1.json $2\nexit 0\n");
    CHECK(plan.start().status == 1);
    CHECK_THAT(plan.read("seen"), holds("http://127.0.0.1:") && holds(" 1024"));
    const std::vector<QJsonValue> points = plan.points();
    REQUIRE(points.size() == 4);
    const QJsonValue direct = run({"points", plan.path("8.json"), "--format", "json"}).json()["points"][0];
    for (const char* key :
         {"concurrency", "completed", "total_tput", "ttft_p50_ms", "tpot_p50_ms", "mean_input_tokens"}) {
        CHECK(points[0][key].toDouble(-1) == direct[key].toDouble(-2));
    }
    CHECK(points[0]["simulated"] == true);
    CHECK(points[0]["settings"]["client_tool"] == "vllm-bench");
    CHECK(points[1]["reason"] == "the client reports successes, but no output token");
    CHECK(points[2]["reason"] == "the client exited with status 3: ValueError: no dataset");
    CHECK_THAT(textOf(points[3]["reason"]), holds("left no result"));
}

} // namespace sweepscope::test
