#pragma once

#include "core/recipes/commands/server_command.h"
#include "core/support/problem.h"

#include <map>

// Slurm's own commands. Each call blocks.
namespace sweepscope::slurm {

struct JobId {
    std::string number;
    /// Only where it was sent to another cluster than the default.
    std::string cluster = {};

    auto operator<=>(const JobId&) const = default;
};

struct JobState {
    /// As Slurm spells it, such as "PENDING". Empty for a job that it has forgotten.
    std::string name;
    /// Why it waits, or failed.
    std::string reason = {};

    bool hasEnded() const;
    bool hasCompleted() const { return name == "COMPLETED"; }
    bool isPending() const { return name == "PENDING"; }
    /// "PENDING (Dependency)"
    std::string text() const;
    bool operator==(const JobState&) const = default;
};

/// Fails with what sbatch said.
Outcome<JobId> submit(const CommandLine& sbatch, const std::string& script);

/// One for each job. Fails if Slurm does not answer.
Outcome<std::vector<JobState>> statesOf(const std::vector<JobId>& jobs);

Outcome<void> cancel(const JobId& job);
/// Lets a job start without waiting for another.
Outcome<void> dropDependency(const JobId& job);

} // namespace sweepscope::slurm
