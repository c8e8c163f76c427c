#include "core/remote/run_fetch.h"

#include "core/model/run_format.h"
#include "core/readers/job_name.h"
#include "core/recipes/file_kinds.h"
#include "core/remote/fetched_folder.h"
#include "core/remote/run_evals.h"
#include "core/remote/run_finder.h"
#include "core/sources/archive.h"
#include "core/sources/folder_tree.h"
#include "core/support/json/writer.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope::remote {
namespace {

std::string failedJobsText(const std::vector<Job>& jobs)
{
    json::Writer writer;
    writer.beginArray();
    for (const Job& job : jobs) {
        if (job.hasFailed()) {
            writer.beginObject();
            writer.text("format", fetch_format::failedJobFormat);
            writer.text("name", job.name);
            writer.text("conclusion", job.conclusion);
            writer.text("step", job.step);
            writer.text("url", job.url);
            writer.end();
        }
    }
    return writer.finish();
}

SucceededJobs succeededOf(const std::vector<Job>& jobs)
{
    SucceededJobs counts;
    for (const Job& job : jobs) {
        if (const auto name = JobName::parse(job.name); name && !name->isCanary && job.conclusion == "success") {
            counts.benchmarks += name->isEvalOnly ? 0 : 1;
            counts.evals += name->evaluates ? 1 : 0;
        }
    }
    return counts;
}

std::string fileNameFor(const Download& download)
{
    const bool isArchive = startsLikeAnArchive(readBytes(download.file, download.file, 4096).value_or(""));
    return download.artifact.name + (isArchive ? ".zip" : "");
}

/// Writes one run into the folder, and says what is missing from it.
class RunWriter {
public:
    RunWriter(Github& github, const FoundRun& found, const FetchRequest& request)
        : m_github(github),
          m_found(found),
          m_request(request),
          m_folder(request.folder, describe(request.address), request.replaces)
    {
    }

    /// `fetched` has what is known of the pull request.
    Round write(Fetched fetched, FetchedRun facts)
    {
        m_fetched = std::move(fetched);
        facts.url = m_found.run.url;
        facts.commit = m_found.run.commit;
        facts.isGoing = m_found.run.isGoing;
        facts.isPartial = !m_request.artifacts.empty() || m_found.isStale ||
                          std::ranges::any_of(m_found.results, [](const Download& each) { return each.file.empty(); });
        refuseIfNothingCame();
        std::set<std::string> names;
        for (const Download& each : atHand(m_found.results, "of results")) {
            const std::string name = fileNameFor(each);
            m_folder.copy("", names.insert(name).second ? name : fmt::format("{}_{}", each.artifact.id, name),
                          each.file);
        }
        if (!m_found.results.empty()) {
            writeClientFiles();
        }
        if (m_request.artifacts.empty()) {
            m_fetched.manifest.withEvals = true;
            m_fetched.manifest.lostEvals = writeEvals(m_github, m_found, m_folder);
        }
        writeLogs();
        writeJobs(facts);
        addCaveats();
        m_fetched.manifest.run = facts;
        const bool hasChanged = m_folder.finish(m_fetched.manifest);
        return {std::move(m_fetched), {}, facts.isGoing, hasChanged};
    }

private:
    void warn(std::string caveat) { m_fetched.manifest.caveats.push_back(std::move(caveat)); }

    void refuseIfNothingCame() const
    {
        const std::vector<Download>& all = m_found.results;
        if (all.empty() || std::ranges::any_of(all, [](const Download& each) { return !each.file.empty(); })) {
            return;
        }
        const auto failed = std::ranges::find(all, false, &Download::isExpired);
        throw RemoteError(failed != all.end()
                              ? failed->error
                              : fmt::format("the results of {} have expired; run it again, or if it was merged, fetch "
                                            "its rows from the InferenceX API",
                                            m_found.run.url));
    }

    std::vector<Download> atHand(std::vector<Download> downloads, std::string_view ofWhat)
    {
        std::size_t failed = 0;
        for (const Download& each : downloads) {
            if (!each.error.empty()) {
                ++failed;
                addOnce(m_fetched.problems, {m_found.run.url, {}, each.error});
            }
        }
        const auto expired = static_cast<std::size_t>(std::ranges::count_if(downloads, &Download::isExpired));
        for (const auto& [count, fate] :
             {std::pair(expired, "expired"), std::pair(failed, "could not be downloaded")}) {
            if (count > 0) {
                warn(fmt::format("{} of {} {} {}.", count, counted(downloads.size(), "artifact"), ofWhat, fate));
            }
        }
        std::erase_if(downloads, [](const Download& each) { return each.file.empty(); });
        return downloads;
    }

    /// Only they count the requests that failed. Loading merges each with its row.
    void writeClientFiles()
    {
        for (const Download& each : atHand(download(m_github, m_found.choice.audits), "with request counts")) {
            const std::string stem = each.artifact.name.substr(auditPrefix.size());
            const auto isClients = [&stem](const std::string& path, std::string_view /*start*/) {
                return path.starts_with(stem) && path.ends_with(".json");
            };
            const auto keep = [this](const std::string& path, const std::string& bytes) {
                m_folder.put("clients", path, bytes);
                return true;
            };
            auto faults = Archive(each.file, each.artifact.name).visit(isClients, keep, m_github.api().activity());
            moveAll(faults.problems, m_fetched.problems);
        }
        m_github.api().activity().stopIfCancelled();
    }

    void writeLogs()
    {
        if (!m_request.withLogs) {
            m_fetched.logsLeft = m_found.choice.logs.size();
            return;
        }
        for (const Download& each : atHand(download(m_github, m_found.choice.logs), "of logs")) {
            m_folder.copy(run_format::logFolder, fileNameFor(each), each.file);
        }
    }

    void writeJobs(FetchedRun& facts)
    {
        if (!m_found.jobs) {
            warn("The run's jobs could not be listed, so any that failed are not shown.");
            return;
        }
        const std::vector<Job>& jobs = *m_found.jobs;
        facts.hasJobs = true;
        facts.succeeded = succeededOf(jobs);
        facts.cancelledJobs = static_cast<std::size_t>(std::ranges::count(jobs, "cancelled", &Job::conclusion));
        if (std::ranges::any_of(jobs, &Job::hasFailed)) {
            m_folder.put("", fetch_format::failedJobsFile, failedJobsText(jobs));
        }
        if (facts.cancelledJobs > 0) {
            warn(fmt::format("{} cancelled, so points may be missing.",
                             counted(facts.cancelledJobs, "job was", "jobs were")));
        }
    }

    void addCaveats()
    {
        if (m_found.run.isGoing) {
            warn("The run is still going, so points may be missing.");
        }
        if (m_found.isStale) {
            warn("Jobs ran again, and only the collected results are left: they may lack the rerun, or hold both.");
        } else if (const std::size_t count = m_found.replaced; count > 0) {
            warn(counted(count, "result was", "results were") + " replaced by a rerun; only the newest is kept.");
        }
        if (const auto caveat = m_github.api().caveat()) {
            warn(*caveat);
        }
    }

    Github& m_github;
    const FoundRun& m_found;
    const FetchRequest& m_request;
    FetchedFolder m_folder;
    Fetched m_fetched;
};

bool isRecipeFile(const std::string& path)
{
    const bool isWorkflow = path.starts_with(".github/workflows/");
    return isRecipeName(path) && !isWorkflow && !contains(path, "changelog");
}

/// Of the pull request's own files: merging the base branch brings in everyone else's.
std::optional<std::string> recipesChangedSince(Github& github, const PullRequest& pull, const std::string& commit)
{
    const std::string opening =
        fmt::format("The results are of {}, not of the head {}", shortCommit(commit), shortCommit(pull.head));
    const auto range = attempt([&] { return github.compare(commit, pull.head); });
    const auto own = attempt([&] { return github.filesOf(pull); });
    github.api().activity().stopIfCancelled();
    std::vector<std::string> names;
    for (const std::string& path : range ? range->files : std::vector<std::string>()) {
        if (isRecipeFile(path) && (!own || isAmong(path, *own))) {
            names.emplace_back(fileNameOf(path));
        }
    }
    if (!names.empty()) {
        return fmt::format("{}, and recipes changed after it: {}.", opening, joinAtMost(names, 5));
    }
    if (!range || range->files.size() >= CommitRange::mostFiles) {
        return opening + "; GitHub could not tell whether recipes changed after it.";
    }
    return std::nullopt;
}

Round fetchRun(Github& github, const GithubAddress& address, const FetchRequest& request)
{
    const FoundRun found = openRun(github, github.run(address.number), request.artifacts);
    if (found.results.empty() && !found.hasEvals() &&
        (!found.jobs || std::ranges::none_of(*found.jobs, &Job::hasFailed))) {
        return {{},
                fmt::format("{} holds no results{}", address.url(),
                            found.run.isGoing ? " yet; --follow waits for them"
                                              : "; fetch its pull request, which finds the run that does, or name "
                                                "artifacts with --artifact"),
                found.run.isGoing};
    }
    Fetched fetched;
    if (address.attempt.value_or(found.run.attempt) < found.run.attempt) {
        fetched.manifest.caveats.push_back(fmt::format(
            "This is the run as of attempt {}: GitHub does not keep artifacts apart by attempt.", found.run.attempt));
    }
    return RunWriter(github, found, request).write(std::move(fetched), {});
}

} // namespace

Round fetchRound(Github& github, const PullRequest& pull, const FetchRequest& request)
{
    const PullRuns search = findRunOf(github, pull, request.artifacts);
    if (!search.found) {
        return {{},
                fmt::format("the pull request has no results yet, in {} of {}{}", counted(search.runs, "run"),
                            counted(search.commits, "commit"), search.isLaterGoing ? "; a run is still going" : ""),
                search.isLaterGoing};
    }
    const FoundRun& found = *search.found;
    Fetched fetched;
    FetchedRun facts;
    std::vector<std::string>& caveats = fetched.manifest.caveats;
    if (const auto changed =
            found.run.commit == pull.head ? std::nullopt : recipesChangedSince(github, pull, found.run.commit)) {
        caveats.push_back(*changed);
    }
    for (const FoundRun& later : search.laterFailures) {
        facts.laterFailedJobs += later.failedBenchmarks();
        caveats.push_back(fmt::format("The later run {} left no result: {} failed.", later.run.id,
                                      counted(later.failedBenchmarks(), "benchmark job")));
    }
    facts.isLaterGoing = search.isLaterGoing && !found.run.isGoing;
    if (facts.isLaterGoing) {
        caveats.emplace_back("A later run is still going, and may bring newer results.");
    }
    Round round = RunWriter(github, found, request).write(std::move(fetched), facts);
    round.isGoing = round.isGoing || search.isLaterGoing;
    return round;
}

Round fetchRound(Github& github, const GithubAddress& address, const FetchRequest& request)
{
    return address.kind == GithubAddress::Kind::Pull ? fetchRound(github, github.pull(address.number), request)
                                                     : fetchRun(github, address, request);
}

} // namespace sweepscope::remote
