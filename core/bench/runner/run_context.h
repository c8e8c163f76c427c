#pragma once

#include "core/bench/runner/runner.h"
#include "core/bench/runner/time_left.h"

#include <QElapsedTimer>

namespace sweepscope {

/// What the arms of one run share: its folder, what is left to do, and the telling of it.
class RunContext {
public:
    /// A share without an arm is the whole run.
    RunContext(const PreparedRun& run, RunFolder& folder, JobShare share, const RunListener& listener,
               const RunControl& control);

    const PreparedRun& run() const { return m_run; }
    RunFolder& folder() const { return m_folder; }
    const RunControl& control() const { return m_control; }
    const RunListener& listener() const { return m_listener; }
    int seed() const { return m_share.seed; }
    bool isAJob() const { return m_share.arm != nullptr; }

    /// What the gate holds an arm to: the plan's reference, or else the first arm that answered.
    const std::optional<GateReference>& gateReference();
    void setGateReference(GateReference reference) { m_gateReference = std::move(reference); }

    /// The point that is next, or under way. Null once there is none, or the run is to stop.
    const PlannedPoint* nextPoint() const;
    bool isComplete() const { return m_pending.empty(); }
    bool hasDoneItsShare() const { return isComplete() || (isAJob() && m_pending.front().arm != m_share.arm); }
    bool isStopping() const { return m_control.stop.cancelled() || m_problem.has_value(); }
    /// Stops the run if something could not be saved.
    void require(const Result<void>& saved);
    const std::optional<Problem>& problem() const { return m_problem; }

    void beginActivity(std::string activity);
    /// From here the share that `report` is given is that of the next point's requests.
    void beginMeasuring();
    void report(double share) const;
    void endStart();
    /// Saves the next point. Only a result says how long others will take.
    void endPoint(const std::string& record, bool isResult, const std::string& summary);
    void tell(const std::string& event) const;

private:
    /// With the points of this arm first, whose server is up.
    void plan(const PlanArm* arm);
    Seconds sinceLastEnd() const { return std::chrono::milliseconds(m_sinceLastEnd.elapsed()); }

    const PreparedRun& m_run;
    RunFolder& m_folder;
    const RunListener& m_listener;
    const RunControl& m_control;
    JobShare m_share;
    std::optional<GateReference> m_gateReference;
    /// Those that are likely to come; only the first is sure.
    std::vector<PlannedPoint> m_pending;
    std::optional<Problem> m_problem;
    std::string m_activity;
    bool m_isMeasuring = false;
    QElapsedTimer m_sinceLastEnd;
    TimeLeft m_timeLeft;
};

} // namespace sweepscope
