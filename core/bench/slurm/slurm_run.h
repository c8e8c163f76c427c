#pragma once

#include "core/bench/runner/runner.h"

namespace sweepscope::slurm {

/// Submits a job for each arm that has points to measure, or takes up those that are still queued, and blocks until
/// all have ended. A job that ends early leaves failed points with Slurm's reason. A stop cancels the jobs.
Result<RunState> performRun(const PreparedRun& run, const std::string& folder, RunMode mode,
                            const CommandLine& sbatchArguments, const RunListener& listener, const RunControl& control);

} // namespace sweepscope::slurm
