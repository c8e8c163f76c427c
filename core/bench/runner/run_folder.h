#pragma once

#include "core/bench/runner/schedule.h"
#include "core/readers/run_manifest.h"

#include <QLockFile>

namespace sweepscope {

class LoadCache;

/// A Slurm job joins the run that submitted it, beside other jobs, and changes nothing that is there.
enum class RunMode : std::uint8_t { Fresh, Resume, RetryFailed, Join };

/// The folder of a run, held against other runs for as long as this lives. Each file is written whole or not at all.
class RunFolder {
public:
    /// Refuses a folder that holds a run, unless that is to be resumed and its points are ones that `run` would make.
    static Result<std::shared_ptr<RunFolder>> open(const std::string& path, const PreparedRun& run, RunMode mode);

    RunFolder(std::string path, const PreparedRun& run);

    const std::string& id() const { return m_manifest.id; }
    const std::string& path() const { return m_path; }
    std::size_t savedPoints() const { return m_points.size(); }
    /// What is left to measure.
    Schedule schedule() const;
    /// Takes in what Slurm jobs have saved.
    Result<void> refresh();
    /// The answers of the arm that the others were compared with, if one has given them.
    const std::optional<GateReference>& baseline() const { return m_baseline; }
    /// In the folder of logs.
    std::string logPath(const std::string& name) const;

    Result<void> savePoint(const PlannedPoint& point, const std::string& record);
    /// An arm that is started again is asked again. That is kept beside its first gate, if the verdict differs.
    Result<void> saveGate(const PlanArm& arm, const GateVerdict& verdict, const std::string& record);
    Result<void> setState(RunState state);

private:
    std::string pathOf(std::string_view folder, const std::string& stem) const;
    Result<void> lock();
    Result<void> begin(RunMode mode);
    Result<void> takePoints(RunMode mode, std::vector<std::string>& toRemove);
    Result<void> takeGates(RunMode mode, std::vector<std::string>& toRemove);

    std::string m_path;
    const PreparedRun& m_run;
    std::shared_ptr<LoadCache> m_cache;
    QLockFile m_lock;
    RunManifest m_manifest;
    std::set<std::string> m_points;
    std::optional<GateReference> m_baseline;
};

struct PastRun {
    std::string path;
    RunManifest manifest;
    std::size_t savedPoints = 0;
};

std::optional<PastRun> pastRunAt(const std::string& path);
/// The runs in the folders directly within `folder`, the newest first.
std::vector<PastRun> pastRunsIn(const std::string& folder);

} // namespace sweepscope
