#pragma once

#include "core/remote/artifact_choice.h"
#include "core/remote/downloads.h"

namespace sweepscope::remote {

/// A run, with its results downloaded.
struct FoundRun {
    WorkflowRun run;
    ArtifactChoice choice = {};
    /// Empty if it holds none. Some may have expired or failed.
    std::vector<Download> results = {};
    /// results_bmk was taken although it is stale, for want of the jobs' own artifacts.
    bool isStale = false;
    /// Results of jobs that ran again.
    std::size_t replaced = 0;
    /// Nothing if they could not be listed.
    std::optional<std::vector<Job>> jobs = {};

    std::size_t failedBenchmarks() const;
    /// The collecting job uploads its artifact even where no eval ran, so only the jobs' own tell.
    bool hasEvals() const;
};

/// `globs` name the artifacts to take instead of the usual ones.
FoundRun openRun(Github& github, WorkflowRun run, const std::vector<std::string>& globs);

struct PullRuns {
    /// The newest with results under their usual names; failing that, with any; failing that, the newest in which
    /// benchmarks failed; failing that, the newest with evals alone.
    std::optional<FoundRun> found;
    /// A later run has no results yet.
    bool isLaterGoing = false;
    /// Later runs without results, in which benchmarks failed.
    std::vector<FoundRun> laterFailures;
    std::size_t commits = 0;
    std::size_t runs = 0;
};

/// A green run may hold nothing, so each is looked into, from the head back through the pull request's commits.
PullRuns findRunOf(Github& github, const PullRequest& pull, const std::vector<std::string>& globs);

} // namespace sweepscope::remote
