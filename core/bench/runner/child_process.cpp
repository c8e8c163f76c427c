#include "core/bench/runner/child_process.h"

#include "core/support/posix/system.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"

#include <QCoreApplication>
#include <QCoroTimer>
#include <QDeadlineTimer>
#include <QDir>
#include <QStandardPaths>

#include <fmt/format.h>

namespace sweepscope {
namespace {

constexpr std::chrono::milliseconds pollInterval{20};

QDeadlineTimer deadlineIn(Seconds time)
{
    return QDeadlineTimer(std::chrono::duration_cast<std::chrono::milliseconds>(time));
}

} // namespace

void startInOwnSession(QProcess& process, const std::string& program, const CommandLine& command)
{
    QStringList arguments;
    for (auto word = command.begin() + 1; word != command.end(); ++word) {
        arguments << QString::fromStdString(*word);
    }
    process.setChildProcessModifier(posix::leadNewSession);
    process.start(QString::fromStdString(program), arguments);
}

Outcome<std::string> findProgram(const std::string& word, const NamedTexts& env, const std::string& folder)
{
    if (word == "sweepscope") {
        // In the portable archive, the launcher chooses the C library for the host that it runs on.
        const QFileInfo launcher(QDir(QCoreApplication::applicationDirPath()), "sweepscope-launcher");
        return (launcher.exists() ? launcher.filePath() : QCoreApplication::applicationFilePath()).toStdString();
    }
    const QString name = QString::fromStdString(word);
    if (!contains(word, "/")) {
        const QStringList path =
            env.contains("PATH") ? QString::fromStdString(env.at("PATH")).split(QDir::listSeparator()) : QStringList();
        const QString found = QStandardPaths::findExecutable(name, path);
        return found.isEmpty()
                   ? Outcome<std::string>(failure(fmt::format("the program {} was not found on the PATH", word)))
                   : found.toStdString();
    }
    const QFileInfo file(QDir(QString::fromStdString(folder)), name);
    std::string path = file.absoluteFilePath().toStdString();
    if (!file.isFile() || !file.isExecutable()) {
        return failure(fmt::format("the program {} {}", path, file.exists() ? "is not executable" : "was not found"));
    }
    return path;
}

ChildProcess::ChildProcess(const Secrets& secrets, const PrivateValues& privateValues,
                           std::function<void(const std::string&)> takeLine)
    : m_secrets(secrets), m_privateValues(privateValues), m_takeLine(std::move(takeLine))
{
    QObject::connect(&m_process, &QProcess::readyRead, [this] { takeOutput(); });
    QObject::connect(&m_process, &QProcess::finished, [this] {
        takeOutput();
        if (!m_openLine.empty()) {
            this->takeLine(std::exchange(m_openLine, {}));
        }
    });
}

ChildProcess::~ChildProcess()
{
    m_process.disconnect();
    release();
}

Outcome<void> ChildProcess::start(const Launch& launch)
{
    const auto program = findProgram(launch.command.front(), launch.env, launch.folder);
    if (!program) {
        return failure(program.error());
    }
    m_log.setFileName(QString::fromStdString(launch.logPath));
    if (!m_log.open(QIODevice::Append | QIODevice::Unbuffered, QFile::ReadOwner | QFile::WriteOwner)) {
        return failure(fmt::format("{} cannot be written: {}", launch.logPath, m_log.errorString().toStdString()));
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    // Or a Python server's last words would stay in its buffer.
    environment.insert("PYTHONUNBUFFERED", "1");
    for (const auto& [name, value] : launch.env) {
        environment.insert(QString::fromStdString(name), QString::fromStdString(value));
    }
    m_process.setProcessEnvironment(environment);
    m_process.setWorkingDirectory(QString::fromStdString(launch.folder));
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardInputFile(QProcess::nullDevice());
    startInOwnSession(m_process, *program, launch.command);
    if (!m_process.waitForStarted()) {
        return failure(fmt::format("{} could not be started: {}", *program, m_process.errorString().toStdString()));
    }
    m_group = m_process.processId();
    m_grace = launch.grace;

    CommandLine last = launch.lastResort;
    if (!last.empty()) {
        last.front() = findProgram(last.front(), launch.env, launch.folder).value_or(last.front());
    }
    const CommandLine guard = posix::guardCommand(m_group, m_grace, last);
    m_guard.setProcessEnvironment(environment);
    m_guard.setWorkingDirectory(m_process.workingDirectory());
    m_guard.setStandardOutputFile(QProcess::nullDevice());
    m_guard.setStandardErrorFile(QProcess::nullDevice());
    startInOwnSession(m_guard, guard.front(), guard);

    const std::string heading = "$ " + shell::quotedLine(m_secrets.hiddenIn(launch.command));
    m_log.write(QByteArray::fromStdString(heading + '\n'));
    m_takeLine(heading);
    return {};
}

void ChildProcess::takeOutput()
{
    constexpr std::size_t longestLine = 1U << 20U;
    // Whole lines, so that no secret is split. A progress bar ends its own with a carriage return.
    for (const char byte : m_process.readAll()) {
        if (byte != '\n' && byte != '\r') {
            m_openLine += byte;
        } else if (!m_openLine.empty()) {
            takeLine(std::exchange(m_openLine, {}));
        }
    }
    if (m_openLine.size() > longestLine) {
        takeLine(std::exchange(m_openLine, {}));
    }
}

void ChildProcess::takeLine(std::string_view line)
{
    const std::string hidden = m_secrets.hiddenIn(line);
    m_log.write(QByteArray::fromStdString(hidden + '\n'));
    m_tail.add(m_privateValues.struckFrom(hidden));
    m_takeLine(hidden);
}

std::string ChildProcess::howItEnded() const
{
    return fmt::format("{} {}",
                       m_process.exitStatus() == QProcess::CrashExit ? "was killed by signal" : "exited with status",
                       m_process.exitCode());
}

std::string ChildProcess::withItsLog(const std::string& clause) const
{
    const std::string lines = m_tail.tellingLines();
    return clause + (lines.empty() ? ", and wrote nothing" : ": " + lines);
}

QCoro::Task<> ChildProcess::awaitEnd(Seconds patience, const Progress* progress)
{
    const QDeadlineTimer deadline = deadlineIn(patience);
    while (m_process.state() != QProcess::NotRunning && !deadline.hasExpired() && !progress->cancelled()) {
        co_await QCoro::sleepFor(pollInterval);
    }
}

QCoro::Task<bool> ChildProcess::stop(const Progress* hurry)
{
    // A killed process may hold its GPU's memory for a while yet, which the next arm needs.
    constexpr Seconds patienceAfterKill{30};
    posix::signalGroup(m_group, posix::Signal::Terminate);
    QDeadlineTimer deadline = deadlineIn(m_grace);
    while (posix::groupIsAlive(m_group) && !deadline.hasExpired() && !hurry->cancelled()) {
        co_await QCoro::sleepFor(pollInterval);
    }
    const bool isStubborn = posix::groupIsAlive(m_group);
    deadline = deadlineIn(patienceAfterKill);
    while (posix::groupIsAlive(m_group) && !deadline.hasExpired()) {
        posix::signalGroup(m_group, posix::Signal::Kill);
        co_await QCoro::sleepFor(pollInterval);
    }
    m_group = 0;
    co_return isStubborn;
}

void ChildProcess::release()
{
    constexpr int patienceMs = 2000;
    if (posix::groupIsAlive(m_group)) {
        posix::signalGroup(m_group, posix::Signal::Kill);
    }
    m_group = 0;
    for (QProcess* process : {&m_guard, &m_process}) {
        if (process->state() != QProcess::NotRunning) {
            process->kill();
            process->waitForFinished(patienceMs);
        }
    }
}

} // namespace sweepscope
