#pragma once

#include "core/remote/github_types.h"

#include <optional>

namespace sweepscope::remote {

/// A run's artifacts by what they are for.
struct ArtifactChoice {
    /// results_bmk
    std::optional<Artifact> collected;
    /// It lacks a later upload, so the jobs' own artifacts are the better word.
    bool isCollectedStale = false;
    /// bmk_*, the newest first. After a rerun, several may hold one result under any names.
    std::vector<Artifact> ofJobs;
    /// In a run with neither: the small ones whose names suggest results.
    std::vector<Artifact> guessed;
    /// Those that hold the client's own file of a job.
    std::vector<Artifact> audits;
    /// eval_results_all
    std::optional<Artifact> collectedEvals;
    /// The other eval_*, the newest first.
    std::vector<Artifact> evalsOfJobs;
    /// Server logs, telemetry and per-request records.
    std::vector<Artifact> logs;
};

inline constexpr std::string_view auditPrefix = "power_audit_";
inline constexpr std::string_view collectedEvalsName = "eval_results_all";
/// In bytes. A larger artifact is downloaded only for its results, or by its name.
inline constexpr std::int64_t largestUnasked = 50'000'000;

ArtifactChoice chooseArtifacts(std::vector<Artifact> all);

/// Keeps the audits of these jobs alone. A benchmark that failed or ran again leaves its client's file too, which would
/// read as a result.
void keepAuditsOf(const std::vector<Artifact>& jobs, std::vector<Artifact>& audits);

/// The newest of each name that a glob matches.
std::vector<Artifact> artifactsNamed(std::vector<Artifact> all, const std::vector<std::string>& globs);

} // namespace sweepscope::remote
