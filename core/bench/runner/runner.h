#pragma once

#include "core/bench/runner/run_folder.h"

namespace sweepscope {

struct RunStatus {
    /// "Measuring base, 128/64, concurrency 4, repeat 1"
    std::string activity;
    /// Of all points, those of an earlier attempt included.
    std::size_t done = 0;
    std::size_t total = 0;
    double fraction = 0;
    std::optional<Seconds> timeLeft;
    /// The run chooses its own points, so `total` may change.
    bool isOpenEnded = false;

    /// "3 of about 10 points"
    std::string count() const;
};

/// Each is called on the thread of the run, and never with a secret.
struct RunListener {
    std::function<void(const RunStatus&)> status = [](const RunStatus&) {};
    /// What has happened, such as a point's result.
    std::function<void(const std::string&)> event = [](const std::string&) {};
    /// A line of the output of a server or client.
    std::function<void(const std::string&)> log = [](const std::string&) {};
};

/// For any thread, or a signal handler.
struct RunControl {
    /// Drops the point under way, and stops the server.
    Progress stop;
    /// Kills a server that is slow to stop.
    Progress hurry;
};

/// Measures every point that the folder lacks, and blocks in an event loop of its own until all that it started has
/// ended. What goes wrong with a server becomes failed points; this fails only if the folder cannot be used.
Result<RunState> performRun(const PreparedRun& run, const std::string& folder, RunMode mode,
                            const RunListener& listener, const RunControl& control);

/// One arm of a run that was submitted to Slurm.
struct JobShare {
    const PlanArm* arm = nullptr;
    /// The same for all arms, which then get the same prompts.
    int seed = 0;
};

/// The same, for that arm's points alone, within its job.
Result<RunState> performJob(const PreparedRun& run, const std::string& folder, JobShare share,
                            const RunListener& listener, const RunControl& control);

/// New for each attempt unless the plan fixes it, so that a server that stays up never sees a prompt twice.
int seedFor(const Plan& plan);

} // namespace sweepscope
