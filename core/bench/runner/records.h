#pragma once

#include "core/bench/loadgen/measurement.h"
#include "core/bench/loadgen/server_facts.h"
#include "core/bench/runner/prepared_run.h"

// The files of points and gates. Each stands alone: it has the command, the versions and the host.
namespace sweepscope {

/// What the records of one arm share.
struct ArmRecord {
    const PreparedRun* run = nullptr;
    const PlanArm* arm = nullptr;
    std::string runId;
    int seed = 0;
    ServerFacts server = {};
    /// Why the gate does not vouch for it.
    std::string unverified = {};
    /// Then no request was sent, and what its failure quotes is a start-up log.
    bool failedToStart = false;
    /// Its Slurm job ended first, and the record is written on another host.
    bool isInterrupted = false;
};

/// A result as `vllm bench serve --save-detailed` shapes it, with all else under the key "sweepscope".
std::string pointRecord(const ArmRecord& arm, const PlannedPoint& point, const Measurement& measurement);

std::string gateRecord(const ArmRecord& arm, const std::vector<Reply>& replies, const GateVerdict& verdict,
                       const std::optional<GateReference>& reference);

} // namespace sweepscope
