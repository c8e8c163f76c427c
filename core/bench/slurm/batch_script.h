#pragma once

#include "core/bench/runner/runner.h"

namespace sweepscope::slurm {

/// The hidden option of `run` by which a job is told its arm's place in the plan, and the seed.
inline constexpr std::string_view jobOption = "--job";

/// Fails for those with which sbatch would not submit one job of ours and return.
Outcome<void> checkArguments(const Plan& plan, const CommandLine& arguments);

/// sbatch and the user's arguments, without those that only the run itself needs.
CommandLine sbatchCommandOf(const Plan& plan, const PlanArm& arm, const CommandLine& arguments);

/// It holds the plan, which may be edited while the job waits, and whose copy in the folder lacks its secrets.
std::string scriptOf(const PreparedRun& run, const std::string& folder, JobShare share);

/// A line for each arm, to follow the plan's preview.
std::string preview(const PreparedRun& run, const CommandLine& arguments);

} // namespace sweepscope::slurm
