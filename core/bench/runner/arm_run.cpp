#include "core/bench/runner/arm_run.h"

#include "core/bench/plan/placeholders.h"
#include "core/bench/runner/client_result.h"
#include "core/bench/runner/worker.h"
#include "core/model/point.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <QDir>

#include <fmt/format.h>

#include <QCoroTimer>
#include <algorithm>

namespace sweepscope {
namespace {

std::string summaryOf(const Measurement& measurement, const PrivateValues& privateValues)
{
    if (!measurement.failure.empty()) {
        return "failed: " + privateValues.struckFrom(measurement.failure);
    }
    std::vector<std::string> parts;
    for (const auto& [metric, pattern] :
         {std::pair(Metric::OutputTput, "{} tok/s out"), std::pair(Metric::TtftP50, "TTFT {} ms"),
          std::pair(Metric::TpotP50, "TPOT {} ms"), std::pair(Metric::AcceptanceLength, "acceptance {}")}) {
        if (const auto value = measurement[metric]) {
            parts.push_back(replaced(pattern, "{}", readable(*value)));
        }
    }
    if (const double failed = measurement[Metric::Failed].value_or(0); failed > 0) {
        parts.push_back(fmt::format("{} failed{}{}", readable(failed), measurement.replies.empty() ? "" : ": ",
                                    privateValues.struckFrom(commonestError(measurement.replies))));
    }
    return join(parts, ", ");
}

} // namespace

ArmRun::ArmRun(RunContext& context, const PlanArm& arm)
    : m_context(context),
      m_run(context.run()),
      m_record{&m_run, &arm, context.folder().id(), context.seed()},
      m_server(context, arm)
{
    QObject::connect(&m_watch, &QTimer::timeout, [this] {
        if (m_context.isStopping() || m_server.hasDied()) {
            m_work.cancel();
        }
        m_context.report(m_work.fraction());
    });
    m_watch.start(100);
}

std::string ArmRun::named(std::string_view verb) const
{
    return fmt::format("{} {}", verb, m_record.arm->name.empty() ? "the server" : m_record.arm->name);
}

QCoro::Task<> ArmRun::perform()
{
    std::string obstacle = co_await prepare();
    if (!obstacle.empty()) {
        co_await awaitSlurmsSignal();
    }
    m_context.endStart();
    while (m_context.nextPoint() != nullptr && m_context.nextPoint()->arm == m_record.arm) {
        const PlannedPoint point = *m_context.nextPoint();
        Measurement measurement{obstacle};
        if (obstacle.empty()) {
            measurement = co_await measure(point);
        }
        if (obstacle.empty() && (!measurement.failure.empty() || measurement[Metric::Failed] > 0)) {
            obstacle = co_await m_server.causeOfDeath();
            measurement.failure = obstacle.empty() ? measurement.failure : obstacle;
            co_await awaitSlurmsSignal();
        }
        if (m_context.isStopping()) {
            break;
        }
        measurement.dropFiguresIfFailed();
        const std::string summary = (m_record.server.framework == simulatedFramework ? "simulated, " : "") +
                                    summaryOf(measurement, m_run.privateValues);
        m_context.endPoint(pointRecord(m_record, point, measurement), measurement.failure.empty(), summary);
        // The load may be what killed the server, so a search goes on below it with a new one.
        if (m_run.plan.steering.search && m_server.hasDied() && measurement[Metric::Failed].has_value()) {
            break;
        }
    }
    m_context.beginActivity(named("Stopping"));
    co_await m_server.stop();
}

QCoro::Task<> ArmRun::awaitSlurmsSignal()
{
    constexpr int checks = 30;
    constexpr std::chrono::milliseconds pause{100};
    for (int check = 0; check < checks && m_context.isAJob() && !m_context.isStopping(); ++check) {
        co_await QCoro::sleepFor(pause);
    }
}

QCoro::Task<std::string> ArmRun::prepare()
{
    m_context.beginActivity(named(m_record.arm->serve.empty() ? "Reaching" : "Starting"));
    m_context.tell(m_record.arm->serve.empty() ? "reaching " + m_run.plan.endpoint
                                               : named("starting") + "; its log is " + m_server.logPath());
    std::string obstacle = co_await m_server.bringUp(&m_work);
    m_record.failedToStart = !obstacle.empty();
    if (!obstacle.empty() || m_context.isStopping()) {
        co_return obstacle;
    }
    auto met = inWorker([this] {
        m_client = std::make_unique<BuiltInClient>(m_run, *m_record.arm, m_server.endpoint(), m_record.seed, m_work);
    });
    co_await met;
    m_record.server = m_client->facts();
    if (m_run.plan.gate.isOn) {
        obstacle = co_await passGate();
    }
    co_return obstacle;
}

QCoro::Task<std::string> ArmRun::passGate()
{
    using enum GateVerdict::Kind;
    m_context.beginActivity(named("Checking the output of"));
    auto asked = inWorker([this] { return m_client->askGate(); });
    const std::vector<Reply> replies = co_await asked;
    const std::optional<GateReference> reference = m_context.gateReference();
    GateVerdict verdict = judgeGate(replies, m_run.gateQuestions, reference);
    if (verdict.kind == Unanswered || verdict.kind == Mismatch) {
        const std::string death = co_await m_server.causeOfDeath();
        verdict = death.empty() ? verdict : GateVerdict{Unanswered, death};
        co_await awaitSlurmsSignal();
    }
    if (m_context.isStopping()) {
        co_return std::string();
    }
    m_context.require(
        m_context.folder().saveGate(*m_record.arm, verdict, gateRecord(m_record, replies, verdict, reference)));
    if (verdict.kind == Uncompared) {
        GateReference own{sourceNameOf(m_record.arm->name), m_run.gateQuestions, {}};
        std::ranges::transform(replies, std::back_inserter(own.outputs), &Reply::text);
        m_context.setGateReference(std::move(own));
    } else if (verdict.kind == Mismatch) {
        m_record.unverified = verdict.reason;
        m_context.tell(named("the gate failed for") + ", whose points are unverified: " + verdict.reason);
    } else if (verdict.kind == Passed) {
        m_context.tell(named("the gate passed for"));
    }
    co_return verdict.kind == Unanswered ? verdict.reason : "";
}

QCoro::Task<Measurement> ArmRun::measure(PlannedPoint point)
{
    Measurement measurement{m_client->obstacleTo(point)};
    if (!measurement.failure.empty()) {
        co_return measurement;
    }
    m_context.beginActivity("Warming up for " + point.description());
    auto warmed = inWorker([this, &point] { m_client->warmUp(point); });
    co_await warmed;
    m_work.advanceStep(0);
    m_context.beginMeasuring();
    if (m_run.plan.client.empty()) {
        auto measured = inWorker([this, &point] { return m_client->measure(point); });
        measurement = co_await measured;
    } else {
        measurement = co_await measureWithOwnClient(point);
    }
    co_return measurement;
}

QCoro::Task<Measurement> ArmRun::measureWithOwnClient(PlannedPoint point)
{
    constexpr Seconds forEver{1e9};
    const std::string folder = m_context.folder().logPath(point.name());
    // What a killed attempt left there would be read as this one's result.
    QDir(QString::fromStdString(folder)).removeRecursively();
    QDir().mkpath(QString::fromStdString(folder));
    NamedTexts values = valuesFor(m_run.plan, point);
    values.insert(m_server.values().begin(), m_server.values().end());
    values["model"] = m_client->model();
    values["seed"] = std::to_string(m_client->seedOf(point, "client") % 1'000'000'000);
    values["result_dir"] = folder;
    values["result"] = folder + "/result.json";

    auto begun = inWorker([this] { m_client->beginPoint(); });
    co_await begun;
    ChildProcess client(m_run.secrets, m_run.privateValues, m_context.listener().log);
    const auto started = client.start(
        {filledIn(m_run.plan.client, values), {}, m_run.folder, folder + "/client.log", m_run.plan.timeouts.stop});
    if (!started) {
        co_return Measurement{"the client did not start: " + started.error()};
    }
    co_await client.awaitEnd(forEver, &m_work);
    Measurement measurement{client.succeeded() ? "" : client.withItsLog("the client " + client.howItEnded())};
    co_await client.stop(&m_context.control().hurry);
    auto read = inWorker([&] {
        hideSecretsIn(folder, m_run.secrets);
        if (measurement.failure.empty()) {
            measurement = readClientResult(folder);
            m_client->endPoint(measurement);
        }
    });
    co_await read;
    co_return measurement;
}

} // namespace sweepscope
