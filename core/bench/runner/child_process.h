#pragma once

#include "core/bench/plan/private_values.h"
#include "core/bench/plan/secrets.h"
#include "core/bench/runner/log_tail.h"
#include "core/support/problem.h"
#include "core/support/progress.h"

#include <QCoroTask>
#include <QFile>
#include <QProcess>

namespace sweepscope {

/// The file that a command's first word names. "sweepscope" is this program, wherever it lies.
Outcome<std::string> findProgram(const std::string& word, const NamedTexts& env, const std::string& folder);

/// Where the terminal's Ctrl+C does not reach it. `program` is the file that the command's first word names.
void startInOwnSession(QProcess& process, const std::string& program, const CommandLine& command);

/// A program in a process group of its own, none of which outlives this object or this process.
class ChildProcess {
public:
    struct Launch {
        CommandLine command;
        NamedTexts env;
        std::string folder;
        /// Its output is added to this file, with the secrets hidden. Only its owner can read it.
        std::string logPath;
        /// From SIGTERM to SIGKILL.
        Seconds grace;
        /// Run once the group has been stopped, if this process is killed before `release`.
        CommandLine lastResort = {};
    };

    ChildProcess(const Secrets& secrets, const PrivateValues& privateValues,
                 std::function<void(const std::string& line)> takeLine);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Answers at once.
    Outcome<void> start(const Launch& launch);

    bool hasEnded() const { return m_group != 0 && m_process.state() == QProcess::NotRunning; }
    bool succeeded() const
    {
        return hasEnded() && m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == 0;
    }
    /// "exited with status 1"
    std::string howItEnded() const;
    /// `clause`, and then the telling lines of its output, less any private value.
    std::string withItsLog(const std::string& clause) const;

    /// Ends once it has, or the time is up, or `progress` is cancelled.
    QCoro::Task<> awaitEnd(Seconds patience, const Progress* progress);
    /// Asks the whole group to end, and kills what has not after the grace, or once `hurry` is cancelled.
    /// Tells whether it had to.
    QCoro::Task<bool> stop(const Progress* hurry);
    /// Kills what is left, and lets go of the last resort.
    void release();

private:
    void takeOutput();
    void takeLine(std::string_view line);

    const Secrets& m_secrets;
    const PrivateValues& m_privateValues;
    std::function<void(const std::string&)> m_takeLine;
    Seconds m_grace{};
    /// 0 before it starts and after it has been stopped.
    qint64 m_group = 0;
    QFile m_log;
    std::string m_openLine;
    LogTail m_tail;
    QProcess m_process;
    QProcess m_guard;
};

} // namespace sweepscope
