#include "core/remote/run_finder.h"

#include "core/results/job_name.h"
#include "core/sources/loader.h"

#include <algorithm>

namespace sweepscope::remote {
namespace {

bool isAtHand(const Download& download)
{
    return !download.file.empty();
}

/// The collecting job uploads an empty array where no benchmark ran. What is not at hand may hold anything.
bool mayHoldPoints(const Download& download)
{
    LoadRequest request;
    request.paths = {download.file};
    request.wanted = Wanted::Results;
    Progress progress;
    return !isAtHand(download) || !load(request, progress).points.empty();
}

void takeResults(Github& github, FoundRun& found)
{
    const ArtifactChoice& choice = found.choice;
    const auto takeCollected = [&] {
        auto collected = download(github, choice.collected ? std::vector{*choice.collected} : std::vector<Artifact>());
        std::erase_if(collected, std::not_fn(mayHoldPoints));
        return collected;
    };
    if (!choice.isCollectedStale) {
        found.results = takeCollected();
    }
    if (!choice.ofJobs.empty() && std::ranges::none_of(found.results, isAtHand)) {
        found.results = download(github, choice.ofJobs);
    }
    if (choice.isCollectedStale && std::ranges::none_of(found.results, isAtHand)) {
        if (auto collected = takeCollected(); std::ranges::any_of(collected, isAtHand)) {
            found.results = std::move(collected);
            found.isStale = true;
        }
    }
    if (!choice.guessed.empty()) {
        found.results = download(github, choice.guessed);
        std::erase_if(found.results, std::not_fn(mayHoldPoints));
    }
}

void listJobs(Github& github, FoundRun& found)
{
    if (auto jobs = attempt([&] { return github.jobsOf(found.run); })) {
        found.jobs = std::move(*jobs);
    }
    github.api().activity().stopIfCancelled();
}

FoundRun lookInto(Github& github, WorkflowRun run, const std::vector<std::string>& globs)
{
    const std::vector<Artifact> artifacts = github.artifactsOf(run);
    const ArtifactChoice choice = chooseArtifacts(artifacts, run.attempt);
    FoundRun found{std::move(run), choice};
    if (globs.empty()) {
        takeResults(github, found);
    } else {
        found.choice.audits.clear();
        found.choice.replaced = 0;
        found.results = download(github, artifactsNamed(artifacts, globs));
    }
    return found;
}

/// Returns whether the search is over.
bool searchCommit(Github& github, const std::string& commit, const std::vector<std::string>& globs, PullRuns& search)
{
    std::vector<WorkflowRun> runs = github.runsOf(commit);
    std::erase_if(runs, [](const WorkflowRun& run) { return run.conclusion == "skipped"; });
    // Of one commit, a whole sweep is better than a later one that was broken off.
    std::ranges::stable_partition(runs, [](const WorkflowRun& run) { return run.conclusion != "cancelled"; });
    for (WorkflowRun& run : runs) {
        ++search.runs;
        FoundRun found = lookInto(github, std::move(run), globs);
        if (!found.results.empty() || found.run.conclusion != "success") {
            listJobs(github, found);
        }
        if (!found.results.empty()) {
            search.found = std::move(found);
            return true;
        }
        search.isLaterGoing = search.isLaterGoing || found.run.isGoing;
        if (found.failedBenchmarks() > 0) {
            search.laterFailures.push_back(std::move(found));
        }
    }
    return false;
}

} // namespace

std::size_t FoundRun::failedBenchmarks() const
{
    const auto isOne = [](const Job& job) { return job.hasFailed() && JobName::parse(job.name).has_value(); };
    return jobs ? static_cast<std::size_t>(std::ranges::count_if(*jobs, isOne)) : 0;
}

FoundRun openRun(Github& github, WorkflowRun run, const std::vector<std::string>& globs)
{
    FoundRun found = lookInto(github, std::move(run), globs);
    listJobs(github, found);
    return found;
}

PullRuns findRunOf(Github& github, const PullRequest& pull, const std::vector<std::string>& globs)
{
    PullRuns search;
    for (const std::string& commit : github.commitsOf(pull)) {
        ++search.commits;
        if (searchCommit(github, commit, globs, search)) {
            return search;
        }
    }
    if (!search.laterFailures.empty()) {
        search.found = std::move(search.laterFailures.front());
        search.laterFailures.clear();
    }
    return search;
}

} // namespace sweepscope::remote
