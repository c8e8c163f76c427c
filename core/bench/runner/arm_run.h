#pragma once

#include "core/bench/runner/arm_server.h"
#include "core/bench/runner/built_in_client.h"
#include "core/bench/runner/records.h"

#include <QTimer>

namespace sweepscope {

/// Takes the arm of the next point from its start through the gate and its points to its stop.
class ArmRun {
public:
    ArmRun(RunContext& context, const PlanArm& arm);

    QCoro::Task<> perform();

private:
    /// Both return why no point can be measured; empty if they can.
    QCoro::Task<std::string> prepare();
    QCoro::Task<std::string> passGate();
    QCoro::Task<Measurement> measure(PlannedPoint point);
    QCoro::Task<Measurement> measureWithOwnClient(PlannedPoint point);
    /// When Slurm ends a job, the server may get its signal before we do, and would be blamed.
    QCoro::Task<> awaitSlurmsSignal();
    std::string named(std::string_view verb) const;

    RunContext& m_context;
    const PreparedRun& m_run;
    ArmRecord m_record;
    ArmServer m_server;
    /// Cancelled once the run is to stop or the server has died.
    Progress m_work;
    QTimer m_watch;
    std::unique_ptr<BuiltInClient> m_client;
};

} // namespace sweepscope
