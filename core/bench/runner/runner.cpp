#include "core/bench/runner/runner.h"

#include "core/bench/runner/arm_run.h"
#include "core/bench/slurm/job_list.h"
#include "core/support/posix/system.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <QRandomGenerator>
#include <algorithm>

namespace sweepscope {
namespace {

/// QCoro::waitFor would hang on an exception, so one ends the run as a problem.
QCoro::Task<> performArms(RunContext* context, std::string folder)
{
    try {
        while (const PlannedPoint* next = context->nextPoint()) {
            ArmRun arm(*context, *next->arm);
            co_await arm.perform();
        }
    } catch (const std::exception& error) {
        context->require(failure(Problem{folder, {}, fmt::format("the run broke off: {}", error.what())}));
    }
}

Result<void> allowFilesFor(const Plan& plan)
{
    constexpr std::size_t filesOfOurOwn = 64;
    const std::size_t mostFiles = posix::allowManyOpenFiles();
    for (const Load& load : highestLoadsOf(plan)) {
        if (static_cast<std::size_t>(load.concurrency.value_or(0)) + filesOfOurOwn > mostFiles) {
            return failure(Problem{
                plan.name,
                {},
                fmt::format("concurrency {} needs more than the limit of {} open files; raise it with ulimit -Hn",
                            load.concurrency.value_or(0), mostFiles)});
        }
    }
    return {};
}

Result<RunState> perform(const PreparedRun& run, const std::string& folder, RunMode mode, JobShare share,
                         const RunListener& listener, const RunControl& control)
{
    const auto opened = allowFilesFor(run.plan).and_then([&] { return RunFolder::open(folder, run, mode); });
    if (!opened) {
        return failure(opened.error());
    }
    RunContext context(run, **opened, share, listener, control);
    QCoro::waitFor(performArms(&context, folder));
    // Other jobs may still be running.
    if (share.arm == nullptr || context.isComplete()) {
        context.require((*opened)->setState(context.isComplete() ? RunState::Finished : RunState::Stopped));
    }
    if (const auto problem = context.problem()) {
        return failure(*problem);
    }
    return context.hasDoneItsShare() ? RunState::Finished : RunState::Stopped;
}

} // namespace

std::string RunStatus::count() const
{
    return fmt::format("{} of {}{}", done, isOpenEnded && done < total ? "about " : "", counted(total, "point"));
}

Result<RunState> performRun(const PreparedRun& run, const std::string& folder, RunMode mode,
                            const RunListener& listener, const RunControl& control)
{
    const auto queued = slurm::jobsStillQueued(folder);
    if (!queued) {
        return failure(queued.error());
    }
    if (!queued->jobs.empty()) {
        return failure(Problem{folder, {}, "its Slurm jobs are still in the queue; resume it on Slurm to follow them"});
    }
    return perform(run, folder, mode, {nullptr, seedFor(run.plan)}, listener, control);
}

Result<RunState> performJob(const PreparedRun& run, const std::string& folder, JobShare share,
                            const RunListener& listener, const RunControl& control)
{
    return perform(run, folder, RunMode::Join, share, listener, control);
}

int seedFor(const Plan& plan)
{
    return plan.seed.value_or(QRandomGenerator::system()->bounded(1'000'000'000));
}

} // namespace sweepscope
