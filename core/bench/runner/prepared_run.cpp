#include "core/bench/runner/prepared_run.h"

#include "core/bench/loadgen/replay.h"
#include "core/bench/plan/plan_reader.h"
#include "core/bench/runner/child_process.h"
#include "core/bench/runner/schedule.h"
#include "core/sources/decoding.h"
#include "core/sources/folder_tree.h"
#include "core/sources/sha256.h"
#include "core/support/digest.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <QDir>
#include <QProcessEnvironment>

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

class Preparation {
public:
    Preparation(PreparedRun& run, const std::string& path) : m_run(run), m_plan(run.plan), m_path(path) {}

    /// In a plan that was taken from a run's folder.
    void refuseHiddenSecrets(const std::string& text)
    {
        if (const auto at = text.find(hiddenMark); at != std::string::npos) {
            complain({{}, TextFile({}, text).positionAt(at).line},
                     fmt::format("{} stands for a secret that was not saved; put it back", hiddenMark));
        }
    }

    void readKey(Purpose purpose)
    {
        const Mention& variable = m_plan.apiKeyVariable;
        if (!variable) {
            return;
        }
        m_run.apiKey = trimmed(qgetenv(variable.text.c_str()).toStdString());
        // A key that was written here by mistake may look like a name, but not like the usual one.
        const std::string shown = variable.text == uppercase(variable.text) ? variable.text : "that api-key-env names";
        if (m_run.apiKey.empty() && purpose == Purpose::Look) {
            m_run.warnings.push_back(fmt::format("the environment variable {} is not set", shown));
        } else if (m_run.apiKey.empty() || printable(m_run.apiKey) != m_run.apiKey) {
            complain(variable, fmt::format("the environment variable {} should hold the API key, on one line", shown));
        }
    }

    void readReplayFile()
    {
        auto bytes = bytesOf(m_plan.replay);
        if (!bytes) {
            return;
        }
        m_run.replaySha256 = sha256OfBytes(*bytes);
        if (m_plan.replaySha256 && m_plan.replaySha256.text != m_run.replaySha256) {
            complain(m_plan.replaySha256, fmt::format("{} is not the file that is pinned: its SHA-256 is {}",
                                                      m_plan.replay.text, m_run.replaySha256));
        }
        m_run.replay = readReplay(decodeText(std::move(*bytes)), m_plan.replay.text, m_run.problems);
        // For the gate and the warm-up: a model that is sent only text may have no chat template.
        m_run.plan.api = m_run.replay.empty() ? m_plan.api : m_run.replay.front().api;
    }

    void readGate()
    {
        m_run.gateQuestions = questionsOf(m_plan);
        auto bytes = bytesOf(m_plan.gate.reference);
        if (!bytes) {
            return;
        }
        if (const auto reference =
                readReference(decodeText(std::move(*bytes)), m_plan.gate.reference.text, m_run.gateQuestions)) {
            m_run.gateReference = *reference;
            m_run.gateQuestions = reference->questions;
        } else {
            m_run.problems.push_back(reference.error());
        }
    }

    void warnOfMistakes()
    {
        warnOfCommand(m_plan.client, {});
        for (const PlanArm& arm : m_plan.arms) {
            warnOfCommand(arm.serve, arm.env);
            const console::Launch server = launchOf(arm.serve);
            const int ranks = asCount(parseNumber(server.first({"data_parallel_size", "dp_size", "dp"}))).value_or(1);
            if (arm.ranks && !server.framework.empty() && arm.ranks != ranks) {
                addOnce(m_run.warnings, fmt::format("dp-rank-roundrobin is {}, but the server's command gives it {}",
                                                    *arm.ranks, counted(static_cast<std::size_t>(ranks), "rank")));
            }
        }
        for (const Load& load : highestLoadsOf(m_plan)) {
            if (const int requests = requestsOf(m_plan, load, m_run.replay.size());
                !load.rate && requests < load.concurrency) {
                addOnce(m_run.warnings,
                        fmt::format("{} requests cannot reach concurrency {}; requests: 4x sends four for each",
                                    requests, load.concurrency.value_or(0)));
            }
        }
    }

private:
    void complain(const Mention& mention, std::string message)
    {
        m_run.problems.push_back({m_path, mention.line, std::move(message)});
    }

    std::optional<std::string> bytesOf(const Mention& file)
    {
        if (!file) {
            return std::nullopt;
        }
        QFile input(QDir(QString::fromStdString(m_run.folder)).filePath(QString::fromStdString(file.text)));
        auto bytes = input.open(QIODevice::ReadOnly)
                         ? readBytes(input, file.text)
                         : failure(Problem{file.text, {}, uncapitalised(input.errorString().toStdString())});
        if (!bytes) {
            complain(file, fmt::format("{} cannot be read: {}", input.fileName().toStdString(), bytes.error().message));
            return std::nullopt;
        }
        return std::move(*bytes);
    }

    void warnOfCommand(const CommandLine& command, const NamedTexts& env)
    {
        if (command.empty()) {
            return;
        }
        if (const auto program = findProgram(command.front(), env, m_run.folder); !program) {
            addOnce(m_run.warnings, program.error());
        }
        const bool hasShell = std::ranges::any_of(
            command, [](const std::string& word) { return isOneOf(fileNameOf(word), {"sh", "bash", "zsh", "ssh"}); });
        for (const std::string& word : command) {
            if (!hasShell && (word.starts_with('$') || word.starts_with("~/"))) {
                addOnce(m_run.warnings, fmt::format("commands run without a shell, so {} is passed as it stands",
                                                    m_run.secrets.hiddenIn(word)));
            }
        }
    }

    PreparedRun& m_run;
    const Plan& m_plan;
    const std::string& m_path;
};

NamedTexts inheritedVariables()
{
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    NamedTexts variables;
    for (const QString& name : environment.keys()) {
        variables[name.toStdString()] = environment.value(name).toStdString();
    }
    return variables;
}

} // namespace

std::shared_ptr<const PreparedRun> prepareRun(const std::string& text, const std::string& path,
                                              const std::string& folder, Purpose purpose)
{
    PlanReading reading = readPlan(text, path);
    const auto run = std::make_shared<PreparedRun>();
    run->plan = std::move(reading.plan);
    run->problems = std::move(reading.problems);
    run->lint = std::move(reading.lint);
    run->folder = folder;

    Preparation preparation(*run, path);
    preparation.refuseHiddenSecrets(text);
    preparation.readKey(purpose);
    const NamedTexts environment = inheritedVariables();
    run->secrets = Secrets(run->plan, run->apiKey, environment);
    run->privateValues = PrivateValues(run->plan, environment);
    run->planText = run->secrets.hiddenIn(text);
    run->secretText = text;
    preparation.readReplayFile();
    preparation.readGate();
    if (run->canRun()) {
        run->points = scheduleOf(*run, {}).due;
        preparation.warnOfMistakes();
    }
    return run;
}

std::string serverDigestOf(const PreparedRun& run, const PlanArm& arm)
{
    Digest digest;
    digest.add(run.secrets.hiddenIn(join(arm.serve, "\t")));
    for (const NamedTexts* texts : {&arm.env, &arm.headers}) {
        for (const auto& [name, value] : *texts) {
            digest.add(name);
            digest.add(run.secrets.hiddenIn(value));
        }
        digest.add("");
    }
    digest.add(arm.ranks.value_or(0));
    digest.add(run.plan.endpoint);
    return digest.hex();
}

std::string setupDigestOf(const PreparedRun& run, const PlannedPoint& point)
{
    const Plan& plan = run.plan;
    const ServerLabels& labels = point.arm->labels;
    Digest digest;
    for (const std::string& text :
         {serverDigestOf(run, *point.arm), plan.model, labels.hardware, labels.precision, labels.image,
          run.secrets.hiddenIn(join(plan.client, "\t")), run.replaySha256, join(run.gateQuestions.prompts, "\t"),
          std::string(name(plan.api)), std::string(name(plan.arrival))}) {
        digest.add(text);
    }
    for (const int number :
         {choosesRequests(plan) ? 0 : point.requests, plan.warmup, plan.seed.value_or(-1), labels.gpus.value_or(0),
          plan.ignoresEos ? 1 : 0, plan.gate.isOn ? run.gateQuestions.maxTokens : 0}) {
        digest.add(number);
    }
    // Its points would serve other limits too, but each records the search that it is of.
    for (const Limit& limit : plan.steering.search ? plan.steering.search->limits : std::vector<Limit>()) {
        digest.add(limit.text());
    }
    return digest.hex();
}

} // namespace sweepscope
