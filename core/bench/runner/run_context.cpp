#include "core/bench/runner/run_context.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {

RunContext::RunContext(const PreparedRun& run, RunFolder& folder, JobShare share, const RunListener& listener,
                       const RunControl& control)
    : m_run(run),
      m_folder(folder),
      m_listener(listener),
      m_control(control),
      m_share(share),
      m_gateReference(run.gateReference)
{
    plan(share.arm);
    m_sinceLastEnd.start();
    if (const std::size_t done = folder.savedPoints(); done > 0 && !isAJob()) {
        tell(fmt::format(
            "resuming: {} are there already",
            RunStatus{{}, done, done + m_pending.size(), 0, {}, static_cast<bool>(run.plan.steering)}.count()));
    }
}

void RunContext::plan(const PlanArm* arm)
{
    if (isAJob()) {
        require(m_folder.refresh());
    }
    m_pending = m_folder.schedule().likely;
    std::ranges::stable_partition(m_pending, [arm](const PlannedPoint& point) { return point.arm == arm; });
}

const std::optional<GateReference>& RunContext::gateReference()
{
    if (!m_gateReference) {
        require(m_folder.refresh());
        m_gateReference = m_folder.baseline();
    }
    return m_gateReference;
}

const PlannedPoint* RunContext::nextPoint() const
{
    return hasDoneItsShare() || isStopping() ? nullptr : &m_pending.front();
}

void RunContext::require(const Result<void>& saved)
{
    if (!saved && !m_problem) {
        m_problem = saved.error();
    }
}

void RunContext::beginActivity(std::string activity)
{
    m_activity = std::move(activity);
    m_isMeasuring = false;
    report(0);
}

void RunContext::beginMeasuring()
{
    beginActivity("Measuring " + m_pending.front().description());
    m_isMeasuring = true;
}

void RunContext::report(double share) const
{
    share = m_isMeasuring ? share : 0;
    const std::size_t done = m_folder.savedPoints();
    const std::size_t total = done + m_pending.size();
    m_listener.status({m_activity, done, total, (static_cast<double>(done) + share) / static_cast<double>(total),
                       isStopping() ? std::nullopt : m_timeLeft.estimate(m_pending, sinceLastEnd(), share),
                       static_cast<bool>(m_run.plan.steering)});
}

void RunContext::endStart()
{
    m_timeLeft.addStart(sinceLastEnd());
    m_sinceLastEnd.restart();
}

void RunContext::endPoint(const std::string& record, bool isResult, const std::string& summary)
{
    const PlannedPoint point = m_pending.front();
    require(m_folder.savePoint(point, record));
    if (m_problem) {
        return;
    }
    if (isResult) {
        m_timeLeft.addPoint(point, sinceLastEnd());
    }
    m_sinceLastEnd.restart();
    m_isMeasuring = false;
    if (m_run.plan.steering || isAJob()) {
        plan(point.arm);
    } else {
        m_pending.erase(m_pending.begin());
    }
    const auto left = isResult && !isAJob() ? m_timeLeft.estimate(m_pending, {}, 0) : std::nullopt;
    const std::size_t done = m_folder.savedPoints();
    tell(fmt::format("[{}/{}{}] {}: {}{}", done, m_run.plan.steering && !isComplete() ? "~" : "",
                     done + m_pending.size(), point.description(), summary, left ? "; " + timeLeftText(*left) : ""));
}

void RunContext::tell(const std::string& event) const
{
    m_listener.event(m_run.secrets.hiddenIn(event));
}

} // namespace sweepscope
