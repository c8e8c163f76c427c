#include "core/bench/slurm/queue.h"

#include "core/bench/runner/child_process.h"
#include "core/support/lists.h"
#include "core/support/posix/system.h"
#include "core/support/text.h"

#include <QProcess>

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope::slurm {
namespace {

/// Its output, or else its complaint.
Outcome<std::string> outputOf(const CommandLine& command, const std::string& input = {})
{
    constexpr int patienceMs = 120'000;
    const auto program = findProgram(command.front(), {}, {});
    if (!program) {
        return failure(program.error());
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    // These are the user's filters, and would hide our jobs.
    for (const QString& name : command.front() == "sbatch" ? QStringList() : environment.keys()) {
        if (name.startsWith("SQUEUE_") || name.startsWith("SCANCEL_")) {
            environment.remove(name);
        }
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    // Ctrl+C must not take sbatch away between submitting a job and telling its number.
    startInOwnSession(process, *program, command);
    process.write(QByteArray::fromStdString(input));
    process.closeWriteChannel();
    if (!process.waitForFinished(patienceMs)) {
        return failure(command.front() + " did not answer");
    }
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        return failure(squeezed(replaced(process.readAllStandardError().toStdString(), "\n", " ")));
    }
    return process.readAllStandardOutput().toStdString();
}

Outcome<std::string> askAbout(const JobId& job, CommandLine command)
{
    if (!job.cluster.empty()) {
        command.insert(command.begin() + 1, "--clusters=" + job.cluster);
    }
    return outputOf(command);
}

/// From lines of "NUMBER|STATE|REASON". sacct writes "CANCELLED by 1000".
JobState stateIn(std::string_view listing, const JobId& job)
{
    for (const std::string_view line : split(listing, "\n")) {
        if (const auto fields = split(trimmed(line), "|"); fields.size() >= 2 && fields[0] == job.number) {
            return {std::string(fields[1].substr(0, fields[1].find(' '))),
                    std::string(fields.size() > 2 && fields[2] != "None" ? fields[2] : "")};
        }
    }
    return {};
}

} // namespace

bool JobState::hasEnded() const
{
    return isOneOf(name, {"", "COMPLETED", "CANCELLED", "FAILED", "TIMEOUT", "PREEMPTED", "NODE_FAIL", "OUT_OF_MEMORY",
                          "BOOT_FAIL", "DEADLINE", "REVOKED"});
}

std::string JobState::text() const
{
    return (name.empty() ? "UNKNOWN" : name) + (reason.empty() ? "" : fmt::format(" ({})", reason));
}

Outcome<JobId> submit(const CommandLine& sbatch, const std::string& script)
{
    return outputOf(sbatch, script).and_then([](const std::string& output) -> Outcome<JobId> {
        // A site's wrapper may print more.
        for (const std::string_view line : split(output, "\n")) {
            if (const auto fields = split(trimmed(line), ";");
                !fields.empty() && std::ranges::all_of(fields[0], isDigit)) {
                return JobId{std::string(fields[0]), std::string(fields.size() > 1 ? fields[1] : "")};
            }
        }
        return failure(std::string("sbatch gave no job number"));
    });
}

Outcome<std::vector<JobState>> statesOf(const std::vector<JobId>& jobs)
{
    std::map<std::string, std::string> listings;
    std::vector<JobState> states;
    for (const JobId& job : jobs) {
        // By user, as asking for a job that Slurm has forgotten is an error like any other.
        if (!listings.contains(job.cluster)) {
            const auto listing =
                askAbout(job, {"squeue", "--me", "--all", "--noheader", "--states=all", "--format=%i|%T|%r"});
            if (!listing) {
                return failure(listing.error());
            }
            listings[job.cluster] = *listing;
        }
        JobState state = stateIn(listings[job.cluster], job);
        if (state.name.empty()) {
            const CommandLine sacct{"sacct",       "--noheader",           "--allocations",
                                    "--parsable2", "--format=JobID,State", "--jobs=" + job.number};
            state = stateIn(askAbout(job, sacct).value_or(""), job);
            // The accounts may have missed its end.
            state = state.hasEnded() ? state : JobState();
        }
        states.push_back(std::move(state));
    }
    return states;
}

Outcome<void> cancel(const JobId& job)
{
    return askAbout(job, {"scancel", job.number}).map([](const std::string& /*output*/) {});
}

Outcome<void> dropDependency(const JobId& job)
{
    return askAbout(job, {"scontrol", "update", "JobId=" + job.number, "Dependency="})
        .map([](const std::string& /*output*/) {});
}

} // namespace sweepscope::slurm
