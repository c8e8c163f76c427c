#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/plan_runner.h"

#include <csignal>

namespace sweepscope::test {
namespace {

/// Never a cluster that the machine happens to belong to.
bool lacksSlurm()
{
    const bool lacks = qEnvironmentVariableIsEmpty("SWEEPSCOPE_TEST_SLURM");
    if (lacks) {
        WARN("Skipped: there is no Slurm for tests");
    }
    return lacks;
}

std::string shellSays(const QString& command)
{
    QProcess shell;
    shell.start("sh", {"-c", command});
    REQUIRE(shell.waitForFinished(60'000));
    return shell.readAllStandardOutput().trimmed().toStdString();
}

std::string queue()
{
    return shellSays("squeue --noheader --format '%j %T %r'");
}

/// The server of the arm "held" does not start while the file "hold" is there.
class HeldPlan : public PlanFolder {
public:
    explicit HeldPlan(const std::string& arms, const std::string& wrapper = {})
        : PlanFolder("name: ab\nmodel: m\nserve: " + wrapper + " sh server.sh {{port}} {{arm}}\n" +
                     "workload: {isl: 24, osl: 32}\nconc: [1, 2]\nrequests: 8\nenv: {HF_TOKEN: hf_abcdefgh}\narms: " +
                     arms + "\n")
    {
        write("hold", "");
        write(
            "server.sh",
            "echo $$ > $2.pid\necho $HF_TOKEN > token\nwhile [ $2 = held ] && [ -e hold ]; do sleep 0.1; done\nexec " +
                replaced(simulatorLine(), "20", "${SPEED:-1}"));
    }

    void release() const { std::filesystem::remove(path("hold")); }
};

} // namespace

TEST_CASE("sbatch's arguments may be quoted or not, and stand anywhere", "[app]")
{
    const PlanFolder plan("name: ab\ngpus: 2\nworkload: {isl: 8, osl: 8}\nconc: 1\n");
    const std::string file = plan.path("plan.yaml");
    for (const std::vector<std::string>& words :
         std::vector<std::vector<std::string>>{{"run", file, "--plan-only", "--slurm", "-p", "a b", "--gpus={{gpus}}"},
                                               {"run", "--slurm", "-p 'a b' --gpus={{gpus}}", "--plan-only", file},
                                               {"run", "--slurm=-p 'a b' --gpus={{gpus}}", file, "--plan-only"}}) {
        CHECK_THAT(run(words).out, holds("$ sbatch --job-name=ab-server --no-requeue -p 'a b' --gpus=2\n"));
    }
    CHECK_THAT(run({"run", "--slurm", file, "--plan-only"}).out, holds("--no-requeue\n"));
}

TEST_CASE("two arms run as jobs behind srun; the one that is cancelled resumes, and the arms table is right", "[slurm]")
{
    if (lacksSlurm()) {
        return;
    }
    const HeldPlan plan("{base: {}, held: {env: {SPEED: 2}}}", "srun");
    QProcess process;
    plan.startApart(process, {"--slurm", "--exclusive"});
    REQUIRE(comes([] { return contains(queue(), "ab-held PENDING Dependency"); }));
    REQUIRE(plan.gets("held.pid"));
    CHECK(plan.read("token") == "hf_abcdefgh\n");
    shellSays("scancel --name ab-held");
    REQUIRE(process.waitForFinished(120'000));
    CAPTURE(process.readAllStandardError().toStdString());
    CHECK(process.exitCode() == 1);
    CHECK_FALSE(plan.isAlive("held.pid"));
    CHECK(plan.points("serving", "base").at(1)["completed"] == 8);
    CHECK_THAT(textOf(plan.points("serving", "held").at(1)["reason"]), holds("CANCELLED"));

    plan.release();
    const Run resumed = plan.start({"--resume", "--slurm"});
    CAPTURE(resumed.err);
    CHECK(resumed.status == 0);
    CHECK_THAT(resumed.err, holds("the gate passed for held") && !holds("starting base"));
    const QJsonArray arms = run({"arms", plan.path("out"), "--format", "json"}).json()["arms"].toArray();
    REQUIRE(arms.size() == 4);
    CHECK(arms[2].toObject()["base"] == true);
    CHECK(arms[3].toObject()["meaningful"] == true);
    CHECK(Range{1.5, 2.2}.holds(arms[3].toObject()["speedup"].toDouble()));
    for (const auto& [name, bytes] : plan.everythingWritten()) {
        CHECK_THAT(name + bytes, !holds("hf_abcdefgh"));
    }
}

TEST_CASE("Ctrl+C cancels the jobs; those of a killed command go on, and are followed again", "[slurm]")
{
    if (lacksSlurm()) {
        return;
    }
    const HeldPlan plan("{held: {}, other: {env: {SPEED: 9}}}");
    QProcess process;
    plan.startApart(process, {"--slurm"});
    REQUIRE(plan.gets("held.pid"));
    kill(static_cast<pid_t>(process.processId()), SIGINT);
    REQUIRE(process.waitForFinished(120'000));
    CHECK(queue().empty());
    CHECK(plan.points().empty());
    CHECK_THAT(plan.read("out/sweepscope-run.json"), holds("stopped"));

    plan.startApart(process, {"--slurm", "--resume"});
    REQUIRE(comes([&plan] { return contains(plan.read("out/sweepscope-logs/slurm-jobs.json"), "other"); }));
    process.kill();
    REQUIRE(process.waitForFinished());
    CHECK_THAT(plan.start({"--resume"}).err, holds("still in the queue"));
    plan.release();
    const Run followed = plan.start({"--resume", "--slurm"});
    CHECK_THAT(followed.err, holds("following job") && !holds("submitted"));
    CHECK(plan.points().size() == 4);
}

TEST_CASE("a job that is refused, pre-empted or out of time leaves failed points with Slurm's reason", "[slurm]")
{
    if (lacksSlurm()) {
        return;
    }
    const HeldPlan plan("{held: {}}");
    CHECK(plan.start({"--slurm", "-p", "nowhere"}).status == 1);
    CHECK_THAT(textOf(plan.points().at(1)["reason"]), holds("Slurm refused the job") && holds("nowhere"));
    CHECK_THAT(plan.start({"--resume", "--slurm", "--wait"}).err, holds("cannot be given --wait"));

    for (const auto& [state, command] :
         {std::pair("PREEMPTED", "srun -p urgent --exclusive true"),
          std::pair("TIMEOUT", "scontrol update JobId=$(squeue -h -o %i) EndTime=now+2")}) {
        std::filesystem::remove(plan.path("held.pid"));
        QProcess process;
        plan.startApart(process, {"--resume", "--slurm", "--time", "5"});
        REQUIRE(plan.gets("held.pid"));
        shellSays(command);
        REQUIRE(process.waitForFinished(180'000));
        CHECK_THAT(textOf(plan.points().at(1)["reason"]), holds(state));
    }
}

TEST_CASE("srun in front of serve works outside a job too, and leaves nothing in the queue", "[slurm]")
{
    if (lacksSlurm()) {
        return;
    }
    const HeldPlan plan("{base: {}}", "srun");
    CHECK(plan.start().status == 0);
    CHECK(comes([&plan] { return queue().empty() && !plan.isAlive("base.pid"); }));
}

} // namespace sweepscope::test
