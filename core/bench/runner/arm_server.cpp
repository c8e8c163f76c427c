#include "core/bench/runner/arm_server.h"

#include "core/bench/loadgen/server_facts.h"
#include "core/bench/plan/placeholders.h"
#include "core/bench/runner/worker.h"
#include "core/support/numbers.h"
#include "core/support/posix/system.h"

#include <QCoroTimer>

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {

ArmServer::ArmServer(RunContext& context, const PlanArm& arm)
    : m_context(context),
      m_plan(context.run().plan),
      m_arm(arm),
      m_endpoint{m_plan.endpoint, arm.headers, context.run().apiKey},
      m_values(valuesFor(m_plan, arm)),
      m_process(context.run().secrets, context.run().privateValues, context.listener().log)
{
}

ChildProcess::Launch ArmServer::launchOf(const CommandLine& command) const
{
    NamedTexts env;
    for (const auto& [name, value] : m_arm.env) {
        env[name] = filledIn(value, m_values);
    }
    return {filledIn(command, m_values), std::move(env), m_context.run().folder, logPath(), m_plan.timeouts.stop};
}

Outcome<void> ArmServer::launch()
{
    // A port that is taken would have someone else's server measured.
    const auto port = posix::freePort(m_arm.fixedPort.value_or(0));
    if (!port) {
        return failure(port.error());
    }
    m_values["port"] = std::to_string(*port);
    m_values["url"] = m_endpoint.url = fmt::format("http://{}:{}", m_plan.host, *port);
    ChildProcess::Launch server = launchOf(m_arm.serve);
    server.lastResort = filledIn(m_plan.stop, m_values);
    return m_process.start(server).map([&] { m_port = *port; });
}

QCoro::Task<std::string> ArmServer::bringUp(const Progress* work)
{
    const bool isOurs = !m_arm.serve.empty();
    if (const auto launched = isOurs ? launch() : Outcome<void>(); !launched) {
        co_return "the server did not start: " + launched.error();
    }
    QElapsedTimer clock;
    clock.start();
    while (!work->cancelled() && !hasDied()) {
        auto asked = inWorker([this, work] { return healthOf(m_endpoint, *work); });
        const Outcome<Health> health = co_await asked;
        if (health == Health::Ready && !hasDied()) {
            co_return std::string();
        }
        if (!health && !isOurs) {
            co_return fmt::format("{} does not answer: {}", m_endpoint.url, health.error());
        }
        const std::chrono::milliseconds waited(clock.elapsed());
        if (waited > m_plan.timeouts.start) {
            const std::string late =
                fmt::format("the server was not healthy within {} s", exact(m_plan.timeouts.start.count()));
            co_return isOurs ? m_process.withItsLog(late) : late;
        }
        // Often at first, and then seldom enough to leave its log readable.
        const auto pause = std::clamp(waited / 10, std::chrono::milliseconds(25), std::chrono::milliseconds(500));
        co_await QCoro::sleepFor(pause);
    }
    co_return hasDied() ? m_process.withItsLog("the server " + m_process.howItEnded() + " before it was healthy") : "";
}

QCoro::Task<std::string> ArmServer::causeOfDeath()
{
    constexpr Seconds moment{0.5};
    co_await m_process.awaitEnd(moment, &m_context.control().stop);
    co_return hasDied() ? m_process.withItsLog("the server " + m_process.howItEnded()) : "";
}

QCoro::Task<> ArmServer::stop()
{
    if (m_port == 0) {
        co_return;
    }
    const Progress* hurry = &m_context.control().hurry;
    const bool wasKilled = co_await m_process.stop(hurry);
    if (wasKilled) {
        m_context.tell("the server did not stop when asked, and was killed");
    }
    if (!m_plan.stop.empty()) {
        ChildProcess stopper(m_context.run().secrets, m_context.run().privateValues, m_context.listener().log);
        if (const auto started = stopper.start(launchOf(m_plan.stop)); !started) {
            m_context.tell("the stop command did not run: " + started.error());
        }
        // Even in a hurry, as it may be all that reaches a container.
        const Progress patient;
        co_await stopper.awaitEnd(m_plan.timeouts.stop, &patient);
    }
    m_process.release();
    if (!posix::freePort(m_port)) {
        m_context.tell(fmt::format("something outside the server's process group still listens on port {}; "
                                   "the plan's stop command can end a container",
                                   m_port));
    }
}

} // namespace sweepscope
