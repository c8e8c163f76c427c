#include "core/bench/runner/records.h"

#include "core/bench/runner/vllm_shape.h"
#include "core/model/point.h"
#include "core/model/run_format.h"
#include "core/support/json/writer.h"
#include "core/support/posix/system.h"
#include "core/support/text.h"

#include <QDateTime>
#include <QSysInfo>
#include <QThread>

namespace sweepscope {
namespace {

class Record {
public:
    explicit Record(const ArmRecord& arm) : m_record(arm), m_run(*arm.run), m_plan(m_run.plan), m_arm(*arm.arm) {}

    std::string ofPoint(const PlannedPoint& point, const Measurement& measured)
    {
        Measurement measurement = withWhatWasPlanned(point, measured);
        begin(run_format::pointFormat, point.name(), measurement.failure, measurement.notes);
        text("setup", setupDigestOf(m_run, point));
        m_writer.number("repeat", point.repeat);
        m_plan.steering.write(m_writer);
        if (m_record.isInterrupted) {
            m_writer.literal("interrupted", "true");
        }
        text("unverified", measurement.failure.empty() ? m_record.unverified : "");
        writeLabels(measurement.dataset);
        m_writer.beginObject("figures");
        for (const Metric metric : run_format::ownFigures) {
            if (const auto value = measurement[metric]) {
                m_writer.number(info(metric).name, *value);
            }
        }
        m_writer.end();
        texts("settings", measurement.settings);
        text("prompt_lengths", measurement.promptMethod);
        text("replay_sha256", m_run.replaySha256);
        m_writer.number("seed", m_record.seed);
        endOwnPart();
        for (Reply& reply : measurement.replies) {
            reply.error = storableError(reply.error);
        }
        writeVllmResult(measurement, m_writer);
        return m_writer.finish();
    }

    std::string ofGate(const std::vector<Reply>& replies, const GateVerdict& verdict,
                       const std::optional<GateReference>& reference)
    {
        const GateQuestions& questions = m_run.gateQuestions;
        const bool isCompared = verdict.kind != GateVerdict::Kind::Uncompared;
        begin(run_format::gateFormat, fileStemOf(m_arm), verdict.reason,
              isCompared ? std::vector<std::string>()
                         : std::vector<std::string>{"The server answered; there was no other output to compare with."});
        text("verdict", name(verdict.kind));
        text("compared_with", reference ? reference->source : "");
        writeLabels({});
        text("api", name(questions.api));
        m_writer.number("max_tokens", questions.maxTokens);
        m_writer.beginArray("answers");
        for (std::size_t i = 0; i < replies.size(); ++i) {
            m_writer.beginObject();
            freeText("prompt", questions.prompts[i]);
            freeText("output", replies[i].ok() ? replies[i].text : "");
            text("error", storableError(replies[i].error));
            m_writer.end();
        }
        m_writer.end();
        endOwnPart();
        return m_writer.finish();
    }

private:
    /// A server's words may hold the key, or be no UTF-8.
    std::string storable(std::string_view value) const
    {
        return QString::fromStdString(m_run.secrets.hiddenIn(value)).toStdString();
    }

    std::string storableError(std::string_view error) const { return storable(m_run.privateValues.struckFrom(error)); }

    void text(std::string_view key, std::string_view value)
    {
        if (!value.empty()) {
            m_writer.text(key, value);
        }
    }

    void freeText(std::string_view key, std::string_view value) { text(key, storable(value)); }

    void texts(std::string_view key, const NamedTexts& values)
    {
        m_writer.beginObject(key);
        for (const auto& [name, value] : values) {
            freeText(name, value);
        }
        m_writer.end();
    }

    /// What a client recorded itself stays.
    Measurement withWhatWasPlanned(const PlannedPoint& point, Measurement measurement) const
    {
        const auto offer = [&measurement](Metric metric, std::optional<double> value) {
            if (value) {
                measurement.figures.try_emplace(metric, *value);
            }
        };
        offer(Metric::Concurrency, point.load.concurrency);
        offer(Metric::RequestRate, point.load.rate);
        offer(Metric::Gpus, m_arm.labels.gpus);
        if (point.lengths) {
            offer(Metric::Isl, point.lengths->isl);
            offer(Metric::Osl, point.lengths->osl);
        }
        NamedTexts& settings = measurement.settings;
        settings["version"] = m_record.server.version;
        if (!m_plan.client.empty()) {
            return measurement;
        }

        settings.insert({{"client_tool", "sweepscope"},
                         {"backend", m_plan.api == Api::Chat ? "openai-chat" : "openai"},
                         {"streaming", "true"}});
        settings["dp_rank_roundrobin"] = m_arm.ranks ? std::to_string(*m_arm.ranks) : "";
        if (point.load.rate) {
            settings["burstiness"] = m_plan.arrival == Arrival::Poisson ? "1" : "inf";
        }
        if (m_plan.replay) {
            measurement.dataset = "sha256:" + m_run.replaySha256.substr(0, 12);
        } else {
            measurement.dataset = "random";
            settings.insert({{"temperature", "0"}, {"ignore_eos", m_plan.ignoresEos ? "true" : "false"}});
        }
        return measurement;
    }

    void begin(std::string_view format, const std::string& name, const std::string& failure,
               const std::vector<std::string>& notes)
    {
        constexpr std::size_t longestReason = 1200;
        m_writer.beginObject();
        m_writer.beginObject("sweepscope");
        text("format", format);
        m_writer.number("schema", run_format::schema);
        text("run", m_record.runId);
        text("name", m_plan.name);
        text("point", name);
        text("arm", m_arm.name);
        if (m_plan.arms.size() > 1 && &m_arm == &m_plan.arms.front()) {
            m_writer.literal("first_arm", "true");
        }
        text("server", serverDigestOf(m_run, m_arm));
        text("status", sweepscope::name(failure.empty() ? Status::Ok : Status::Failed));
        text("reason", shortened(storableError(failure), longestReason));
        if (m_record.failedToStart) {
            m_writer.literal("failed_to_start", "true");
        }
        m_writer.beginArray("notes");
        for (const std::string& note : notes) {
            freeText({}, note);
        }
        m_writer.end();
    }

    std::string framework() const
    {
        const bool isTold = m_arm.labels.framework.empty() || m_record.server.framework == simulatedFramework;
        return isTold ? m_record.server.framework : m_arm.labels.framework;
    }

    void writeLabels(const std::string& dataset)
    {
        const ServerLabels& labels = m_arm.labels;
        m_writer.beginObject("labels");
        text("hardware", labels.hardware);
        text("framework", framework());
        text("precision", labels.precision);
        text("spec", labels.spec);
        text("image", labels.image);
        text("scenario", stemOf(m_plan.replay.text));
        text("dataset", dataset);
        m_writer.end();
    }

    /// Without its name, which is no fact of the measurement.
    void writeHost()
    {
        static const posix::Hardware hardware = posix::hardwareOfThisHost();
        m_writer.beginObject("host");
        text("os", QSysInfo::prettyProductName().toStdString());
        text("kernel", (QSysInfo::kernelType() + " " + QSysInfo::kernelVersion()).toStdString());
        text("architecture", QSysInfo::currentCpuArchitecture().toStdString());
        text("cpu", hardware.cpu);
        m_writer.number("cores", QThread::idealThreadCount());
        if (const auto memory = hardware.memoryGb) {
            m_writer.number("memory_gb", *memory);
        }
        if (!hardware.gpus.empty()) {
            m_writer.texts("gpus", hardware.gpus);
        }
        m_writer.end();
    }

    /// And writes the keys of vLLM's result that a gate has too.
    void endOwnPart()
    {
        m_writer.texts("command", m_run.secrets.hiddenIn(withoutPrivateValues(m_arm.serve, m_plan.model)));
        texts("versions",
              {{"sweepscope", SWEEPSCOPE_VERSION}, {"libcurl", curlVersion()}, {"server", m_record.server.version}});
        if (!m_record.isInterrupted) {
            writeHost();
        }
        m_writer.end();
        text("date", QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss").toStdString());
        text("model_id", m_plan.model);
        text("label", m_arm.name);
        text("framework", framework());
    }

    const ArmRecord& m_record;
    const PreparedRun& m_run;
    const Plan& m_plan;
    const PlanArm& m_arm;
    json::Writer m_writer;
};

} // namespace

std::string pointRecord(const ArmRecord& arm, const PlannedPoint& point, const Measurement& measurement)
{
    return Record(arm).ofPoint(point, measurement);
}

std::string gateRecord(const ArmRecord& arm, const std::vector<Reply>& replies, const GateVerdict& verdict,
                       const std::optional<GateReference>& reference)
{
    return Record(arm).ofGate(replies, verdict, reference);
}

} // namespace sweepscope
