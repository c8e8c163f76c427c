#pragma once

#include "core/bench/slurm/queue.h"

namespace sweepscope::slurm {

struct Job {
    JobId id;
    std::string arm;
    JobState state = {"PENDING"};
    /// For the job that makes the gate's reference.
    bool waits = false;
};

/// The jobs of a run, kept in its folder so that they can be followed again.
struct JobList {
    /// Of the plan that they were given.
    std::string planDigest;
    std::vector<Job> jobs;

    /// Removes the file if there are none.
    Result<void> save(const std::string& runFolder) const;
    /// Asks Slurm for their states. Fails if it does not answer.
    Outcome<void> update();
};

/// Those that have not ended. None on a machine without Slurm.
Result<JobList> jobsStillQueued(const std::string& runFolder);

} // namespace sweepscope::slurm
