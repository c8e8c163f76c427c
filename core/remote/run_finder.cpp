#include "core/remote/run_finder.h"

#include "core/readers/job_name.h"
#include "core/remote/artifact_contents.h"

#include <QtGlobal>

#include <algorithm>

namespace sweepscope::remote {
namespace {

bool isAtHand(const Download& download)
{
    return !download.file.empty();
}

void takeThoseOfJobs(Github& github, FoundRun& found)
{
    found.results = download(github, found.choice.ofJobs);
    // In a first attempt, two jobs of one configuration are two results.
    found.replaced = found.run.attempt > 1 ? dropReplaced(found.results) : 0;
    std::vector<Artifact> kept;
    std::ranges::transform(found.results, std::back_inserter(kept), &Download::artifact);
    keepAuditsOf(kept, found.choice.audits);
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
    const bool isStale =
        choice.isCollectedStale || (found.run.attempt > 1 && std::ranges::any_of(found.results, repeatsItself));
    if (!choice.ofJobs.empty() && (isStale || std::ranges::none_of(found.results, isAtHand))) {
        takeThoseOfJobs(github, found);
    }
    if (isStale && (choice.ofJobs.empty() || std::ranges::none_of(found.results, isAtHand))) {
        if (auto collected = takeCollected(); std::ranges::any_of(collected, isAtHand)) {
            found.results = std::move(collected);
            found.isStale = true;
        }
    }
    if (!choice.guessed.empty()) {
        found.results = download(github, choice.guessed);
        std::erase_if(found.results, [](const Download& each) { return !mayHoldPoints(each) || isOwnOutput(each); });
    }
}

/// Inside Actions, the job that asks keeps its own run going. Only other jobs can still bring results.
void discountOwnJob(FoundRun& found)
{
    if (qEnvironmentVariable("GITHUB_RUN_ID").toLongLong() != found.run.id || !found.run.isGoing) {
        return;
    }
    std::vector<Job> going = found.jobs.value_or(std::vector<Job>());
    std::erase_if(going, [](const Job& job) { return !job.conclusion.empty(); });
    found.run.isGoing =
        std::ranges::any_of(going, [](const Job& job) { return JobName::parse(job.name).has_value(); }) ||
        (going.size() > 1 && !found.results.empty());
}

void listJobs(Github& github, FoundRun& found)
{
    if (auto jobs = attempt([&] { return github.jobsOf(found.run); })) {
        found.jobs = std::move(*jobs);
    }
    github.api().activity().stopIfCancelled();
    discountOwnJob(found);
}

FoundRun lookInto(Github& github, WorkflowRun run, const std::vector<std::string>& globs, bool mayGuess = true)
{
    const std::vector<Artifact> artifacts = github.artifactsOf(run);
    const ArtifactChoice choice = chooseArtifacts(artifacts);
    FoundRun found{std::move(run), choice};
    if (!mayGuess) {
        found.choice.guessed.clear();
    }
    if (globs.empty()) {
        takeResults(github, found);
    } else {
        found.choice.audits.clear();
        found.choice.guessed.clear();
        found.choice.evalsOfJobs.clear();
        found.results = download(github, artifactsNamed(artifacts, globs));
        std::erase_if(found.results, isOwnOutput);
    }
    return found;
}

/// Goes through a pull request's runs, the newest first.
class Search {
public:
    Search(Github& github, const std::vector<std::string>& globs) : m_github(github), m_globs(globs) {}

    /// Returns whether the search is over.
    bool lookAtCommit(std::vector<WorkflowRun> runs)
    {
        ++m_state.commits;
        std::erase_if(runs, [](const WorkflowRun& run) { return run.conclusion == "skipped"; });
        // Of one commit, a whole sweep is better than a later one that was broken off.
        std::ranges::sort(runs, std::greater(),
                          [](const WorkflowRun& run) { return std::pair(run.conclusion != "cancelled", run.id); });
        return std::ranges::any_of(runs, [this](const WorkflowRun& run) { return lookAt(run); });
    }

    PullRuns finish()
    {
        if (!m_state.found && m_guess) {
            return std::move(*m_guess);
        }
        if (!m_state.found && !m_state.laterFailures.empty()) {
            m_state.found = std::move(m_state.laterFailures.front());
            m_state.laterFailures.clear();
        }
        if (!m_state.found) {
            m_state.found = std::move(m_evalsAlone);
        }
        return std::move(m_state);
    }

private:
    bool lookAt(const WorkflowRun& run)
    {
        ++m_state.runs;
        FoundRun found = lookInto(m_github, run, m_globs, !m_guess);
        if (!found.results.empty() || found.hasEvals() || found.run.conclusion != "success") {
            listJobs(m_github, found);
        }
        if (found.results.empty()) {
            m_state.isLaterGoing = m_state.isLaterGoing || found.run.isGoing;
            if (found.failedBenchmarks() > 0) {
                m_state.laterFailures.push_back(std::move(found));
            } else if (!m_evalsAlone && found.hasEvals() && !found.run.isGoing) {
                m_evalsAlone = std::move(found);
            }
        } else if (found.choice.guessed.empty()) {
            m_state.found = std::move(found);
        } else {
            m_guess.emplace(m_state).found = std::move(found);
        }
        return m_state.found.has_value();
    }

    Github& m_github;
    const std::vector<std::string>& m_globs;
    PullRuns m_state;
    /// The search as it stood at the first run whose artifacts only seem to be results.
    std::optional<PullRuns> m_guess;
    std::optional<FoundRun> m_evalsAlone;
};

} // namespace

std::size_t FoundRun::failedBenchmarks() const
{
    const auto isOne = [](const Job& job) { return job.hasFailed() && JobName::parse(job.name).has_value(); };
    return jobs ? static_cast<std::size_t>(std::ranges::count_if(*jobs, isOne)) : 0;
}

bool FoundRun::hasEvals() const
{
    return !std::ranges::all_of(choice.evalsOfJobs, &Artifact::isExpired);
}

FoundRun openRun(Github& github, WorkflowRun run, const std::vector<std::string>& globs)
{
    FoundRun found = lookInto(github, std::move(run), globs);
    listJobs(github, found);
    return found;
}

PullRuns findRunOf(Github& github, const PullRequest& pull, const std::vector<std::string>& globs)
{
    const std::vector<WorkflowRun> dispatched =
        pull.isFromAFork ? github.runsDispatchedFor(pull) : std::vector<WorkflowRun>();
    Search search(github, globs);
    for (const std::string& commit : github.commitsOf(pull)) {
        std::vector<WorkflowRun> runs = github.runsOf(commit);
        for (const WorkflowRun& run : dispatched) {
            if (commit.starts_with(run.commit)) {
                runs.emplace_back(run).commit = commit;
            }
        }
        if (search.lookAtCommit(std::move(runs))) {
            break;
        }
    }
    return search.finish();
}

} // namespace sweepscope::remote
