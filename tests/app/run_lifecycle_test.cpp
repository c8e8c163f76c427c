#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/plan_runner.h"
#include "tests/support/server_fixtures.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QTest>

#include <csignal>

namespace sweepscope::test {
namespace {

const std::string shortSweep = "model: m\nworkload: {isl: 24, osl: 8}\nconc: [1, 2]\nrequests: 4\n";
const std::string scripted = "serve: sh server.sh {{port}}\n";

/// It and a child of its own ignore SIGTERM.
std::string stubbornServer()
{
    return "trap '' TERM\necho $$ > leader\nsleep 600 &\necho $! > child\n" + simulatorLine() + "\nwait\n";
}

/// The first point ends at once, and the second would take 1,000 s.
const std::string endlessSweep = "model: m\nworkload: {isl: 24, osl: 8}\nrate: [1000, 0.001]\nrequests: 2\n";

} // namespace

TEST_CASE("a server that is missing, fails to start or never gets healthy costs only its own arm", "[run]")
{
    const ScriptedServer squatter([](const Exchange& exchange) { exchange.answer(200, "{}"); });
    const PlanFolder plan(shortSweep + R"(timeouts: {start: 3}
arms:
  missing: {serve: "no-such-engine {{port}}"}
  crashes: {serve: "sh crash.sh {{port}}"}
  hangs: {serve: "sh hang.sh {{port}}"}
  taken: {serve: "sh hang.sh --port )" +
                          std::to_string(squatter.port()) + R"("}
  short: {serve: "sh short.sh {{port}}"}
  sound: {append: --speed 20}
)");
    plan.write("crash.sh", "echo loading\necho 'RuntimeError: CUDA out of memory' >&2\necho goodbye\nexit 3\n");
    plan.write("hang.sh", "echo $$ > hanging\nprintf 'shards 1/9\\rshards 2/9\\r'\nexec sleep 600\n");
    plan.write("short.sh", "exec " + simulatorLine() + " --max-model-len 60\n");
    plan.write("plan.yaml", replaced(plan.read("plan.yaml"), "isl: 24", "isl: 100"));
    CHECK(plan.start().status == 1);
    for (const auto& [arm, reason] :
         {std::pair("missing", "the program no-such-engine was not found"),
          std::pair("crashes", "exited with status 3 before it was healthy: RuntimeError: CUDA out of memory"),
          std::pair("hangs", "not healthy within 3 s: shards 1/9 | shards 2/9"), std::pair("taken", "is not free"),
          std::pair("short", "context holds 60 tokens, but a request needs 108")}) {
        const std::vector<QJsonValue> points = plan.points("serving", arm);
        REQUIRE(points.size() == 2);
        CHECK(points[1]["status"] == "failed");
        CHECK(points[1]["concurrency"] == 2);
        CHECK(points[1]["completed"].isUndefined());
        CHECK_THAT(textOf(points[1]["reason"]), holds(reason));
    }
    CHECK(plan.points("serving", "sound").at(1)["completed"] == 4);
    CHECK(squatter.requests().empty());
    CHECK_FALSE(plan.isAlive("hanging"));
    CHECK_THAT(plan.read("out/sweepscope-logs/crashes.log"), holds("loading\n"));
}

TEST_CASE("a missing program fails at once", "[run]")
{
    const PlanFolder plan(shortSweep + "serve: ./no-such-engine {{port}}\n");
    QElapsedTimer clock;
    clock.start();
    CHECK(plan.start().status == 1);
    CHECK(clock.elapsed() < 5000);
}

TEST_CASE("a server that dies keeps the points before, and fails the rest with its last words", "[run]")
{
    const PlanFolder plan(scripted + replaced(endlessSweep, "0.001]", "0.001, 0.002]"));
    plan.write("server.sh", simulatorLine() +
                                " &\necho $! > child\nuntil ls out/points/*.json; do sleep 0.05; done >/dev/null 2>&1\n"
                                "echo 'CUDA error: illegal memory access'\nkill -9 $$\n");
    CHECK(plan.start().status == 1);
    const std::vector<QJsonValue> points = plan.points();
    REQUIRE(points.size() == 3);
    for (const QJsonValue& point : points) {
        CHECK(textOf(point["reason"]) ==
              (point["request_rate"] == 1000 ? ""
                                             : "the server was killed by signal 9: CUDA error: illegal memory access"));
    }
    CHECK_FALSE(plan.isAlive("child"));
}

TEST_CASE("a process group that ignores SIGTERM is killed, and then the stop command runs", "[run]")
{
    const PlanFolder plan(scripted + shortSweep + "timeouts: {stop: 0.5}\nstop: touch stopped-{{arm}}\n");
    plan.write("server.sh", stubbornServer());
    const Run done = plan.start();
    CHECK(done.status == 0);
    CHECK_THAT(done.err, holds("did not stop when asked, and was killed"));
    CHECK_FALSE(plan.isAlive("leader"));
    CHECK_FALSE(plan.isAlive("child"));
    CHECK(std::filesystem::exists(plan.path("stopped-server")));
}

TEST_CASE("Ctrl+C stops the server and keeps the points, and a second one does not wait", "[run]")
{
    const int signal = GENERATE(SIGINT, SIGTERM);
    const PlanFolder plan(scripted + endlessSweep + "timeouts: {stop: 600}\n");
    plan.write("server.sh", stubbornServer());
    QProcess process;
    plan.startApart(process);
    REQUIRE(plan.gets("out/points/server_24x8_q1000_r1.json"));
    CHECK_THAT(plan.start({"--resume"}).err, holds("another run is writing"));
    kill(static_cast<pid_t>(process.processId()), signal);
    CHECK_FALSE(process.waitForFinished(700));
    kill(static_cast<pid_t>(process.processId()), signal);
    REQUIRE(process.waitForFinished());
    CHECK(std::pair(process.exitStatus(), process.exitCode()) == std::pair(QProcess::NormalExit, 1));
    CHECK_FALSE(plan.isAlive("leader"));
    CHECK_FALSE(plan.isAlive("child"));
    CHECK(plan.points().size() == 1);
    CHECK_THAT(run({"points", plan.path("out")}).err, holds("run of 2 points has not finished"));
}

TEST_CASE("a killed run leaves no server, loses only the point in flight, and resumes", "[run]")
{
    const PlanFolder plan(scripted + endlessSweep +
                          "timeouts: {stop: 0.5}\nstop: sh -c 'touch stopped-{{arm}}$SEED'\narms: {base: {env: {SEED: "
                          "0}}, other: {env: {SEED: 1}}}\n");
    plan.write("server.sh", replaced(stubbornServer(), "--speed", "--seed ${SEED:-0} --speed"));
    QProcess process;
    plan.startApart(process);
    REQUIRE(plan.gets("out/points/base_24x8_q1000_r1.json"));
    process.kill();
    REQUIRE(process.waitForFinished());
    CHECK(comes([&plan] { return !plan.isAlive("leader") && !plan.isAlive("child"); }));
    CHECK(plan.gets("stopped-base0"));
    const Files before = plan.everythingWritten();
    CHECK(plan.points().size() == 1);

    const Run fresh = plan.start();
    CHECK(fresh.status == 2);
    CHECK_THAT(fresh.err, holds("never overwritten"));
    const std::string text = plan.read("plan.yaml");
    plan.write("plan.yaml", replaced(text, "requests: 2", "requests: 3"));
    CHECK_THAT(plan.start({"--resume"}).err, holds("has changed how this point is measured"));

    // Points that were not measured may change. The first arm is then not started again, yet still is the reference.
    plan.write("plan.yaml", "# A comment\n" + replaced(text, ", 0.001", ""));
    CHECK_THAT(plan.start({"--resume"}).err, holds("1 of 2 points are there already") && !holds("starting base"));
    CHECK(plan.points("serving", "other").at(0)["unverified"] == true);
    plan.write("plan.yaml", replaced(text, "0.001", "500"));
    CHECK_THAT(plan.start({"--resume"}).err, holds("the gate passed for base") && !holds("has not finished"));
    CHECK(plan.points().size() == 4);
    CHECK(plan.points("correctness").size() == 2);
    for (const char* file : {"points/base_24x8_q1000_r1.json", "gate/base.json"}) {
        CHECK(plan.everythingWritten().at(file) == before.at(file));
    }
}

TEST_CASE("failed points stay on a resume, until they are asked for again", "[run]")
{
    const PlanFolder plan(shortSweep + "serve: sweepscope simulate --sped 20\n");
    CHECK(plan.start().status == 1);
    CHECK(plan.start({"--resume"}).status == 1);
    CHECK_THAT(textOf(plan.points().at(0)["reason"]), holds("--sped"));
    plan.write("plan.yaml", replaced(plan.read("plan.yaml"), "sped", "speed"));
    CHECK_THAT(plan.start({"--resume"}).err, holds("--retry-failed measures it again"));
    CHECK(plan.start({"--retry-failed"}).status == 0);
    CHECK(plan.points().size() == 2);

    const std::string point = "out/points/server_24x8_c0001_r1.json";
    plan.write(point, replaced(plan.read(point), "\"schema\": 2", "\"schema\": 99"));
    CHECK_THAT(plan.start({"--resume"}).err, holds("schema 99, which is newer"));
    CHECK_THAT(run({"points", plan.path("out")}).err, holds("schema 99, which is newer"));
    CHECK(plan.points().size() == 1);
}

TEST_CASE("a run whose reader has gone still finishes", "[run]")
{
    const PlanFolder plan(shortSweep + "serve: sweepscope simulate --speed 20\n");
    // Qt ignores SIGPIPE, and a child would inherit that.
    QProcess shell;
    shell.setChildProcessModifier([] { std::signal(SIGPIPE, SIG_DFL); });
    shell.start("sh", {"-c", R"("$0" run "$1" -o "$2" 2>&1 | true)", QCoreApplication::applicationFilePath(),
                       QString::fromStdString(plan.path("plan.yaml")), QString::fromStdString(plan.path("out"))});
    REQUIRE(shell.waitForFinished(60'000));
    CHECK(plan.points().size() == 2);
    CHECK_THAT(plan.read("out/sweepscope-run.json"), holds(R"("state": "finished")"));
}

} // namespace sweepscope::test
