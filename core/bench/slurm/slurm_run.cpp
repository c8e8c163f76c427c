#include "core/bench/slurm/slurm_run.h"

#include "core/bench/runner/child_process.h"
#include "core/bench/runner/records.h"
#include "core/bench/slurm/batch_script.h"
#include "core/bench/slurm/job_list.h"
#include "core/bench/slurm/log_follower.h"
#include "core/support/digest.h"
#include "core/support/text.h"

#include <QElapsedTimer>
#include <QThread>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace sweepscope::slurm {
namespace {

class Follower {
public:
    Follower(const PreparedRun& run, RunFolder& folder, JobList list, const CommandLine& arguments,
             const RunListener& listener, const RunControl& control)
        : m_run(run),
          m_folder(folder),
          m_list(std::move(list)),
          m_arguments(arguments),
          m_listener(listener),
          m_control(control)
    {
        for (const PlanArm& arm : run.plan.arms) {
            m_jobLogs.try_emplace(&arm, jobLogOf(arm), [this](const std::string& line) {
                constexpr std::string_view own = "sweepscope: ";
                tell(line.substr(line.starts_with(own) ? own.size() : 0));
            });
            m_serverLogs.emplace_back(folder.logPath(fileStemOf(arm) + ".log"), listener.log);
        }
        for (const Job& job : m_list.jobs) {
            tell(fmt::format("following {}", nameOf(job)));
        }
        m_sinceStart.start();
        m_sinceAsking.start();
    }

    Result<RunState> perform()
    {
        constexpr unsigned long pauseMs = 250;
        m_schedule = m_folder.schedule();
        submitDueArms();
        while (!m_list.jobs.empty() && !m_control.hurry.cancelled()) {
            QThread::msleep(pauseMs);
            if (isStopping() && !std::exchange(m_hasCancelled, true)) {
                cancelAll();
            }
            // Often at first, and then seldom enough for a controller that thousands share.
            if (m_sinceAsking.elapsed() >
                std::clamp<qint64>(m_hasCancelled ? 0 : m_sinceStart.elapsed() / 30, 1000, 15'000)) {
                askSlurm();
            }
            readFolder();
            takeEndedJobs();
            report();
        }
        if (!m_list.jobs.empty() && !m_hasCancelled) {
            cancelAll();
        }
        const RunState state = m_schedule.due.empty() ? RunState::Finished : RunState::Stopped;
        require(m_folder.setState(state));
        return m_problem ? Result<RunState>(failure(*m_problem)) : state;
    }

private:
    bool isStopping() const { return m_control.stop.cancelled() || m_problem.has_value(); }
    void tell(const std::string& event) const { m_listener.event(m_run.secrets.hiddenIn(event)); }
    std::string jobLogOf(const PlanArm& arm) const { return m_folder.logPath(fileStemOf(arm) + ".slurm.log"); }
    bool needsReference() const { return m_run.plan.gate.isOn && !m_run.gateReference && !m_folder.baseline(); }

    static std::string nameOf(const Job& job)
    {
        return fmt::format("job {}{}{}", job.id.number, job.arm.empty() ? "" : " of ", job.arm);
    }

    void require(const Result<void>& saved)
    {
        if (!saved && !m_problem) {
            m_problem = saved.error();
        }
    }

    const PlannedPoint* firstDueOf(const PlanArm& arm) const
    {
        const auto found = std::ranges::find(m_schedule.due, &arm, &PlannedPoint::arm);
        return found == m_schedule.due.end() ? nullptr : &*found;
    }

    void submitDueArms()
    {
        for (const PlanArm& arm : m_run.plan.arms) {
            if (firstDueOf(arm) != nullptr && !isStopping() &&
                std::ranges::count(m_list.jobs, arm.name, &Job::arm) == 0) {
                submitArm(arm);
            }
        }
    }

    void submitArm(const PlanArm& arm)
    {
        CommandLine command = sbatchCommandOf(m_run.plan, arm, m_arguments);
        command.insert(command.end(),
                       {"--parsable", "--open-mode=append", "--output=" + replaced(jobLogOf(arm), "%", "%%")});
        const bool waits = needsReference() && !m_list.jobs.empty();
        if (waits) {
            command.push_back("--dependency=afterany:" + m_list.jobs.front().id.number);
        }
        const auto id = submit(command, scriptOf(m_run, m_folder.path(), {&arm, m_seed}));
        if (!id) {
            failDuePoints(arm, "Slurm refused the job: " + id.error());
            return;
        }
        m_firstPoints[&arm] = firstDueOf(arm)->name();
        m_list.jobs.push_back({*id, arm.name, {"PENDING"}, waits});
        require(m_list.save(m_folder.path()));
        tell(fmt::format("submitted {}; its log is {}", nameOf(m_list.jobs.back()), jobLogOf(arm)));
    }

    void failDuePoints(const PlanArm& arm, const std::string& reason)
    {
        const ArmRecord record{.run = &m_run,
                               .arm = &arm,
                               .runId = m_folder.id(),
                               .seed = m_seed,
                               .failedToStart = true,
                               .isInterrupted = true};
        std::size_t failed = 0;
        for (const PlannedPoint& point : m_schedule.due) {
            if (point.arm == &arm) {
                require(m_folder.savePoint(point, pointRecord(record, point, {reason})));
                ++failed;
            }
        }
        m_schedule = m_folder.schedule();
        tell(fmt::format("{}{}{} failed, which resuming measures again: {}", arm.name, arm.name.empty() ? "" : ": ",
                         counted(failed, "point"), reason));
    }

    void cancelAll()
    {
        // The last first, or it would start as the one that it waits for ends.
        for (const Job& job : m_list.jobs | std::views::reverse) {
            const auto cancelled = cancel(job.id);
            tell(cancelled ? "cancelled " + nameOf(job)
                           : fmt::format("{} was not cancelled: {}", nameOf(job), cancelled.error()));
        }
    }

    void askSlurm()
    {
        const std::vector<Job> before = m_list.jobs;
        const auto updated = m_list.update();
        m_sinceAsking.restart();
        if (!std::exchange(m_isSlurmSilent, !updated) && !updated) {
            tell("Slurm does not answer, and will be asked again: " + updated.error());
        }
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (const Job& job = m_list.jobs[i]; job.state != before[i].state && job.state.name != "COMPLETING") {
                tell(fmt::format("{} is {}", nameOf(job), job.state.text()));
            }
        }
    }

    void readFolder()
    {
        for (auto& [arm, log] : m_jobLogs) {
            log.poll();
        }
        std::ranges::for_each(m_serverLogs, &LogFollower::poll);
        const std::size_t before = m_folder.savedPoints();
        require(m_folder.refresh());
        if (m_folder.savedPoints() != before) {
            m_schedule = m_folder.schedule();
        }
        // If this fails, the job still starts once the reference's job has ended.
        for (Job& job : needsReference() || isStopping() ? std::span<Job>() : m_list.jobs) {
            if (std::exchange(job.waits, false) && job.state.isPending() && dropDependency(job.id)) {
                tell(fmt::format("the gate has its reference, so {} need not wait", nameOf(job)));
            }
        }
    }

    /// A job that completed may leave points that another arm's results have made due since; but not its own first.
    void takeEnd(const Job& job, const PlanArm& arm)
    {
        const PlannedPoint* due = firstDueOf(arm);
        if (due == nullptr || isStopping() || (job.state.hasCompleted() && due->name() != m_firstPoints[&arm])) {
            return;
        }
        const std::string& lastLine = m_jobLogs.at(&arm).lastLine();
        failDuePoints(arm, fmt::format("Slurm ended job {} as {}{}{}", job.id.number, job.state.text(),
                                       lastLine.empty() || job.state.name != "FAILED" ? "" : ": ",
                                       job.state.name == "FAILED" ? lastLine : ""));
    }

    void takeEndedJobs()
    {
        const std::vector<Job> jobs = m_list.jobs;
        if (std::erase_if(m_list.jobs, [](const Job& job) { return job.state.hasEnded(); }) == 0) {
            return;
        }
        for (const Job& job : jobs) {
            const auto arm = std::ranges::find(m_run.plan.arms, job.arm, &PlanArm::name);
            if (job.state.hasEnded() && arm != m_run.plan.arms.end()) {
                takeEnd(job, *arm);
            }
        }
        require(m_list.save(m_folder.path()));
        submitDueArms();
    }

    void report() const
    {
        std::vector<std::string> states;
        std::ranges::transform(m_list.jobs, std::back_inserter(states),
                               [](const Job& job) { return fmt::format("{} is {}", nameOf(job), job.state.text()); });
        const std::size_t done = m_folder.savedPoints();
        const std::size_t total = done + m_schedule.likely.size();
        m_listener.status({capitalised(joinAtMost(states, 3, "; ")), done, total,
                           static_cast<double>(done) / static_cast<double>(total), std::nullopt,
                           static_cast<bool>(m_run.plan.steering)});
    }

    const PreparedRun& m_run;
    RunFolder& m_folder;
    JobList m_list;
    const CommandLine& m_arguments;
    const RunListener& m_listener;
    const RunControl& m_control;
    int m_seed = seedFor(m_run.plan);
    Schedule m_schedule;
    /// The first point that each arm's job was submitted for.
    std::map<const PlanArm*, std::string> m_firstPoints;
    std::map<const PlanArm*, LogFollower> m_jobLogs;
    std::vector<LogFollower> m_serverLogs;
    std::optional<Problem> m_problem;
    bool m_hasCancelled = false;
    bool m_isSlurmSilent = false;
    QElapsedTimer m_sinceStart;
    QElapsedTimer m_sinceAsking;
};

} // namespace

Result<RunState> performRun(const PreparedRun& run, const std::string& folder, RunMode mode,
                            const CommandLine& sbatchArguments, const RunListener& listener, const RunControl& control)
{
    const auto usable = findProgram("sbatch", {}, {}).and_then([&](const std::string& /*path*/) {
        return checkArguments(run.plan, sbatchArguments);
    });
    if (!usable) {
        return failure(Problem{run.plan.name, {}, usable.error()});
    }
    auto list = jobsStillQueued(folder);
    if (!list) {
        return failure(list.error());
    }
    const std::string digest = Digest::of(run.planText);
    if (!list->jobs.empty() && list->planDigest != digest) {
        return failure(
            Problem{folder,
                    {},
                    fmt::format("job {} of another plan is still in Slurm's queue; cancel it, or resume with that plan",
                                list->jobs.front().id.number)});
    }
    list->planDigest = digest;
    return RunFolder::open(folder, run, mode).and_then([&](const std::shared_ptr<RunFolder>& opened) {
        return Follower(run, *opened, std::move(*list), sbatchArguments, listener, control).perform();
    });
}

} // namespace sweepscope::slurm
