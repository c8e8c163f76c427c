#pragma once

#include "core/remote/github_types.h"

#include <optional>

namespace sweepscope::remote {

/// A run's artifacts by what they are for, without those that a rerun has replaced.
struct ArtifactChoice {
    /// results_bmk
    std::optional<Artifact> collected;
    /// It lacks a later upload, or holds one that was replaced; so the jobs' own artifacts are the better word.
    bool isCollectedStale = false;
    /// bmk_*
    std::vector<Artifact> ofJobs;
    /// In a run with neither: the small ones whose names suggest results.
    std::vector<Artifact> guessed;
    /// Those that hold the client's own file of a job that has a result.
    std::vector<Artifact> audits;
    /// Server logs, telemetry and per-request records.
    std::vector<Artifact> logs;
    /// Results of jobs that ran again.
    std::size_t replaced = 0;
};

inline constexpr std::string_view auditPrefix = "power_audit_";

/// In a first attempt, two jobs whose names differ only in the runner are two results.
ArtifactChoice chooseArtifacts(std::vector<Artifact> all, int attempt);

/// The newest of each name that a glob matches.
std::vector<Artifact> artifactsNamed(std::vector<Artifact> all, const std::vector<std::string>& globs);

} // namespace sweepscope::remote
