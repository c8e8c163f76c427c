// Brings together what a review is of; judging.cpp draws the conclusions.
#include "core/review/reviewing.h"

#include "core/analysis/compare/sides.h"
#include "core/model/canonical_names.h"
#include "core/remote/git_mirror.h"
#include "core/remote/inferencex_api.h"
#include "core/remote/run_fetch.h"
#include "core/review/judging.h"
#include "core/sources/folder_tree.h"
#include "core/sources/git.h"
#include "core/sources/git_tree.h"
#include "core/sources/side_loading.h"
#include "core/support/dates.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using namespace remote;

class Reviewer {
public:
    Reviewer(const ReviewRequest& request, const Services& services, Activity& activity, Review& review)
        : m_request(request), m_services(services), m_activity(activity), m_review(review)
    {
    }

    void run()
    {
        if (m_request.pull) {
            gatherPull(*m_request.pull);
        } else {
            gatherLocal();
        }
        const std::optional<LintReport>& ran = m_review.recipesThatRan ? m_review.recipesThatRan : m_review.headRecipes;
        m_review.results = loaded(m_results, ran ? &*ran : nullptr);
        if (!m_review.results.points.empty() || !m_review.results.evals.empty()) {
            goOnWithout("the baseline", [this] { gatherBaseline(); });
        } else if (m_review.surroundings && !m_review.planned.removed.empty()) {
            gatherBaselineOfRemoved();
        }
        m_activity.stopIfCancelled();
        judge(m_review, m_request.filter, m_request.compare);
    }

private:
    /// Half a review is better than none.
    void goOnWithout(const std::string& what, const std::function<void()>& step)
    {
        try {
            step();
        } catch (const RemoteError& error) {
            m_activity.stopIfCancelled();
            if (error.kind() == RemoteError::Kind::NoResults) {
                m_review.notes.push_back(capitalised(error.what()) + ".");
            } else {
                m_review.problems.push_back({what, {}, error.what()});
            }
        }
    }

    std::string folderFor(const std::string& name, const Address& address) const
    {
        return m_request.folder.empty() ? cachedFolderOf(address, m_services) : m_request.folder + "/" + name;
    }

    void keep(Fetched fetched) { moveAll(fetched.problems, m_review.problems); }

    /// As paths, with each URL fetched.
    std::vector<std::string> atHand(const std::vector<std::string>& sources, const std::string& name)
    {
        std::vector<std::string> paths;
        for (const std::string& source : sources) {
            if (!isAddress(source)) {
                paths.push_back(source);
                continue;
            }
            auto address = parseAddress(source);
            if (!address) {
                throw RemoteError(address.error());
            }
            if (auto* rows = std::get_if<RowsAddress>(&*address); rows != nullptr && name == "baseline") {
                [[maybe_unused]] const auto hasDate = rows->askAsOf(m_request.baselineDate);
            }
            paths.push_back(folderFor(paths.empty() ? name : fmt::format("{}-{}", name, paths.size() + 1), *address));
            const auto fetched =
                fetch({*address, paths.back(), m_request.artifacts, false, {}, true}, m_services, m_activity);
            if (!fetched) {
                throw RemoteError(fetched.error());
            }
            keep(*fetched);
        }
        return paths;
    }

    LintReport linted(const std::string& folder, const std::string& revision, const LintedTree* base = nullptr)
    {
        auto report = lintAt(folder, revision, m_request.reading.lint.externalRecipes, m_activity, base);
        m_activity.stopIfCancelled();
        if (!report) {
            throw RemoteError(describe(report.error()));
        }
        return std::move(*report);
    }

    void lintChange(const std::string& folder, const std::string& ranAt)
    {
        m_activity.say("linting the recipes");
        const LintReport base = linted(folder, m_review.mergeBase);
        const LintReport head = linted(folder, m_review.head, base.trees.front().get());
        m_review.baseRecipes = base;
        m_review.headRecipes = head;
        m_review.changed = changedBlocks(base, head);
        m_review.planned = pointChanges(base, head, m_review.changed);
        if (isHeldToSignOff(head.sweepCount() > 0 ? head : base)) {
            m_review.surroundings = surroundingsIn(folder, m_review.mergeBase, m_review.head);
        }
        if (!ranAt.empty() && ranAt != m_review.head && commitOf(folder, ranAt)) {
            m_review.recipesThatRan = linted(folder, ranAt);
        }
        m_repository = folder;
        const std::string& revision = m_review.recipesThatRan ? ranAt : m_review.head;
        m_review.recipesOfResults = head.sweepCount() == 0 ? "" : folder + (revision.empty() ? "" : "@" + revision);
        if (head.sweepCount() == 0) {
            m_review.notes.emplace_back("The repository holds no recipe that can be linted.");
        }
        // A file that was broken before is not this change's fault.
        const std::vector<Problem>& older = base.trees.front()->recipes.problems;
        for (Problem problem : head.trees.front()->recipes.problems) {
            problem.path = pathInTree(problem.path, head);
            if (std::ranges::none_of(older, [&](const Problem& each) {
                    return pathInTree(each.path, base) == problem.path && each.message == problem.message;
                })) {
                m_review.problems.push_back(std::move(problem));
                m_review.breaksARecipe = true;
            }
        }
    }

    static std::string pathInTree(const std::string& shown, const LintReport& report)
    {
        const std::string prefix = report.trees.front()->source.tree->displayPath("");
        return shown.substr(shown.starts_with(prefix) ? prefix.size() : 0);
    }

    /// The commit that the results say they are of; empty if they do not.
    std::string commitThatRan() const
    {
        if (m_results.empty()) {
            return {};
        }
        const std::string path = fmt::format("{}/{}", m_results.front(), fetch_format::manifestFile);
        const auto manifest = readFetchManifest(readTextFile(path, path).value_or(""), path);
        const auto run = manifest && *manifest ? manifest->value().run : std::nullopt;
        const std::string commit = run ? run->commit : "";
        return commit.find_first_not_of("0123456789abcdef") == std::string::npos ? commit : "";
    }

    void gatherLocal()
    {
        const std::string& folder = m_request.repository;
        const auto commit = [&folder](const std::string& revision) {
            const auto id = commitOf(folder, revision);
            if (!id) {
                const auto repository = runGit(folder, {"rev-parse", "--git-dir"});
                throw RemoteError(fmt::format(
                    "{}: {}", folder,
                    repository ? fmt::format("the repository has no commit '{}'; a shallow clone may lack it", revision)
                               : repository.error()));
            }
            return *id;
        };
        const std::string head = commit(m_request.revision.empty() ? "HEAD" : m_request.revision);
        const std::string base = commit(m_request.base);
        const auto mergeBase = runGit(folder, {"merge-base", base, head});
        m_review.mergeBase = mergeBase ? std::string(trimmed(*mergeBase)) : base;
        if (!mergeBase) {
            m_review.notes.emplace_back(
                "The clone has no merge base, as a shallow one may not; the base itself is used.");
        }
        m_review.head = m_request.revision.empty() && !isBareRepository(folder) ? "" : head;
        m_review.name = m_review.head.empty() ? "the working tree" : shortCommit(head);
        goOnWithout("the results", [this] { m_results = atHand(m_request.results, "results"); });
        lintChange(folder, commitThatRan());
    }

    void gatherPull(const GithubAddress& address)
    {
        Github github(address, m_services, m_activity);
        m_activity.say("looking for the results of " + address.url());
        const PullRequest pull = github.pull(address.number);
        m_review.name = fmt::format("{} PR {}", fileNameOf(address.repository), address.number);
        m_review.title = pull.title;
        m_review.url = address.url();
        m_review.filesUrl = fmt::format("{}/{}/blob/{}/", address.origin, address.repository, pull.head);
        m_review.head = pull.head;
        // Once it is merged, the latest rows are its own, or later ones.
        if (const auto day = dayNumber(pull.merged); day && m_baselineDate.empty()) {
            m_baselineDate = dateOfDay(*day - 1);
        }
        goOnWithout("the results", [&] {
            m_results =
                m_request.results.empty() ? resultsOf(github, pull, address) : atHand(m_request.results, "results");
        });
        goOnWithout("the recipes", [&] {
            const std::string ranAt = commitThatRan();
            const bool isOwn = !ranAt.empty() && (m_request.results.empty() || isAmong(ranAt, github.commitsOf(pull)));
            const PullCommits commits = commitsAtHand(github, pull, m_request.repository,
                                                      isOwn ? std::vector{ranAt} : std::vector<std::string>());
            m_review.mergeBase = commits.mergeBase;
            lintChange(commits.folder, ranAt);
        });
        if (m_review.surroundings) {
            addFromGithub(github, pull, *m_review.surroundings);
        }
        if (const auto caveat = github.api().caveat(); caveat && m_results.empty()) {
            m_review.notes.push_back(*caveat);
        }
    }

    std::vector<std::string> resultsOf(Github& github, const PullRequest& pull, const GithubAddress& address)
    {
        const std::string folder = folderFor("results", address);
        Round round = fetchRound(github, pull, {address, folder, m_request.artifacts, false, {}, true});
        if (!round.fetched) {
            throw RemoteError(round.absence, RemoteError::Kind::NoResults);
        }
        keep(std::move(*round.fetched));
        return {folder};
    }

    /// A change that only removes points has no run, but the sign-off asks whether they were on the front. The rest of
    /// the review does not need the answer, so it does not fail for want of it.
    void gatherBaselineOfRemoved()
    {
        const auto gathered = attempt([this] {
            gatherBaseline();
            return true;
        });
        if (!gathered) {
            m_review.notes.push_back(
                fmt::format("There is no baseline for the removed points: {}.", gathered.error().what()));
        }
    }

    void gatherBaseline()
    {
        const std::vector<std::string>& named = m_request.baseline;
        std::vector<std::string> paths = named.empty() ? rowsOfTheApi() : atHand(named, "baseline");
        if (paths.empty()) {
            m_review.notes.emplace_back("There is no baseline, so nothing is compared; name one to compare with.");
            return;
        }
        const auto address =
            named.empty() || !isAddress(named.front()) ? Outcome<Address>(RowsAddress()) : parseAddress(named.front());
        const auto* run = address ? std::get_if<GithubAddress>(&*address) : nullptr;
        if (run != nullptr) {
            m_review.baselineName =
                fmt::format("{} {}", run->kind == GithubAddress::Kind::Run ? "run" : "PR", run->number);
        } else if (named.empty() || isAddress(named.front())) {
            const std::string& date = named.empty() ? m_baselineDate : m_request.baselineDate;
            m_review.baselineName = "the InferenceX API" + (date.empty() ? "" : " as of " + date);
        } else {
            m_review.baselineName =
                sideNames(paths.front(), m_results.empty() ? paths.front() : m_results.front()).first;
        }
        // Another run had recipes of its own, which need not be the base's.
        const LintReport* recipes = run == nullptr && m_review.baseRecipes && m_review.baseRecipes->sweepCount() > 0
                                        ? &*m_review.baseRecipes
                                        : nullptr;
        m_review.baseline = loaded(paths, recipes);
        m_review.recipesOfBaseline = recipes ? fmt::format("{}@{}", m_repository, m_review.mergeBase) : "";
    }

    std::vector<std::string> rowsOfTheApi()
    {
        std::vector<ModelKey> models;
        const auto add = [&models](const std::string& key, const std::string& checkpoint) {
            if (std::ranges::count(models, key, &ModelKey::key) == 0) {
                models.push_back({key, checkpoint});
            }
        };
        for (const Point& point : m_review.results.points) {
            if (point.source.format->isOfInferencex) {
                add(point.label(Label::Model).text(), point.label(Label::Checkpoint).text());
            }
        }
        for (const Eval& eval : m_review.results.evals) {
            // A job's own file is lm-eval's, and has InferenceX's labels from the file beside it.
            if (eval.subject.source.format->isOfInferencex ||
                (m_review.surroundings && eval.subject.labels.has(Label::Hardware))) {
                add(eval.subject.label(Label::Model).text(), eval.subject.label(Label::Checkpoint).text());
            }
        }
        for (const SweepPoint& point : m_review.surroundings ? m_review.planned.removed : SweepPoints()) {
            add(canonical::modelOfPrefix(point.curve.sweep->modelPrefix), point.curve.sweep->model);
        }
        if (models.empty() || !m_request.pull) {
            return {};
        }
        const std::string folder = folderFor("baseline", RowsAddress{"baseline of " + m_review.url});
        const std::string ownRun = m_review.run() != nullptr ? m_review.run()->url : "";
        if (!InferencexApi({}, m_services, m_activity).fetchBaseline(models, m_baselineDate, folder, ownRun)) {
            throw RemoteError("the InferenceX API has no rows of these models, so nothing is compared",
                              RemoteError::Kind::NoResults);
        }
        return {folder};
    }

    LoadRequest requestFor(const std::vector<std::string>& paths) const
    {
        LoadRequest request = m_request.reading;
        request.paths = paths;
        request.wanted = Wanted::ResultsOrEvals;
        request.lint = {};
        return request;
    }

    Dataset loaded(const std::vector<std::string>& paths, const LintReport* recipes)
    {
        if (paths.empty()) {
            return {};
        }
        LoadRequest request = requestFor(paths);
        request.linted = recipes ? narrowedTo(request, *recipes, m_activity) : LintReport();
        Dataset dataset = load(request, m_activity);
        m_review.problems.insert(m_review.problems.end(), dataset.problems.begin(), dataset.problems.end());
        for (const FetchManifest& fetch : dataset.fetches) {
            m_review.notes.insert(m_review.notes.end(), fetch.lostEvals.begin(), fetch.lostEvals.end());
        }
        return dataset;
    }

    const ReviewRequest& m_request;
    const Services& m_services;
    Activity& m_activity;
    Review& m_review;
    std::vector<std::string> m_results;
    std::string m_repository;
    std::string m_baselineDate = m_request.baselineDate;
};

} // namespace

tl::expected<std::shared_ptr<const Review>, RemoteError> review(const ReviewRequest& request, const Services& services,
                                                                Activity& activity)
{
    return attempt([&] {
        const auto made = std::make_shared<Review>();
        Reviewer(request, services, activity, *made).run();
        return std::shared_ptr<const Review>(made);
    });
}

tl::expected<std::string, RemoteError> postReview(const GithubAddress& pull, const std::string& markdown,
                                                  const Services& services, Activity& activity)
{
    return attempt([&] {
        Github github(pull, services, activity);
        // It learns the repository's present name.
        github.pull(pull.number);
        return github.comment(pull.number, commentMarker, markdown);
    });
}

} // namespace sweepscope
