#include "core/analysis/failed_jobs.h"
#include "core/curves/spellings.h"
#include "core/model/canonical_names.h"
#include "core/model/workload.h"
#include "core/review/sign_off/checks.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

Evidence withoutRun(const Review& review, const char* ofOtherResults)
{
    return {State::NotChecked, review.results.points.empty() ? "There are no results" : ofOtherResults};
}

void addCommitOf(const FetchedRun& run, const Surroundings& known, Evidence& evidence)
{
    const auto isIt = [&run](const std::string& commit) {
        return !run.commit.empty() && commit.starts_with(run.commit);
    };
    if (std::ranges::none_of(known.commits, isIt)) {
        // A local branch may have been squashed or rebased since.
        evidence.add(
            known.hasAllCommits ? State::Fails : State::NotChecked,
            fmt::format("The run is of {}, which is not among the change's commits", remote::shortCommit(run.commit)));
    }
}

/// A result that is joined to no recipe may still be of this curve, unless its labels say otherwise.
bool mayBeOf(const Point& point, const SweepBlock& curve)
{
    const Sweep& sweep = *curve.sweep;
    const auto mayAgree = [&point](Label label, const std::string& own) {
        return own.empty() || !point.labels.has(label) || point.label(label).text() == own;
    };
    const bool isLabelledByTheSweep = point.source.format->isOfInferencex && !sweep.modelPrefix.empty();
    if (!isLabelledByTheSweep) {
        return true;
    }
    const Workload workload = workloadOf(point);
    const Block& block = *curve.block;
    return isSameModel(point.label(Label::Model).text(), canonical::modelOfPrefix(sweep.modelPrefix)) &&
           mayAgree(Label::Hardware, canonical::hardwareOfRunner(sweep.runner)) &&
           mayAgree(Label::Framework, canonical::framework(sweep.framework)) &&
           mayAgree(Label::Precision, canonical::precision(sweep.precision)) &&
           (block.isl && block.osl ? workload.isl == block.isl->value && workload.osl == block.osl->value
                                   : !workload.isl);
}

/// Why a curve to which no result is joined need not be at fault, as a clause.
std::optional<std::string> excuseFor(const SweepBlock& curve, const Submission& submission)
{
    if (!submission.asksForResults(curve)) {
        return "only a shared script changed, or nothing that can be read";
    }
    if (submission.isEnteredAs(&ChangelogEntry::isEvalsOnly, curve)) {
        return "the changelog asks only for evals";
    }
    if (std::ranges::any_of(submission.review().results.points, [&curve](const Point& point) {
            return point.ok() && (!point.join || point.join->block == nullptr) && mayBeOf(point, curve);
        })) {
        return "results that fit no one recipe may be of it";
    }
    return submission.whyResultsMayCome();
}

} // namespace

Evidence sweepSucceeded(const Submission& submission)
{
    const FetchedRun* run = submission.review().run();
    if (run == nullptr || !run->succeeded) {
        return withoutRun(submission.review(), "These results come without their jobs");
    }
    Evidence evidence;
    addCommitOf(*run, submission.surroundings(), evidence);
    const auto [benchmarks, evals] = *run->succeeded;
    const std::string counts = fmt::format("{} and {} succeeded on {}", counted(benchmarks, "benchmark job"),
                                           counted(evals, "eval job"), remote::shortCommit(run->commit));
    const bool hasOwnResults = std::ranges::any_of(submission.review().results.points, &Point::ok);
    const bool isDue =
        std::ranges::any_of(submission.curves(), [&](const SweepBlock& each) { return isDueAnEval(submission, each); });
    if (run->isGoing) {
        evidence.add(State::NotChecked, "The run is still going; so far " + counts);
    } else if (benchmarks == 0 && hasOwnResults) {
        evidence.add(State::NotChecked, "No job that succeeded is named as a benchmark's");
    } else if (benchmarks == 0 && evals > 0 &&
               std::ranges::any_of(submission.changelog(), &ChangelogEntry::isEvalsOnly)) {
        evidence.add(State::Open, counts + ", and the changelog asks only for evals");
    } else if (benchmarks > 0 && evals == 0 && !isDue) {
        evidence.add(State::Open, counts + ", and none of these curves is one that InferenceX evaluates");
    } else {
        evidence.add(benchmarks > 0 && evals > 0 ? State::Holds : State::Fails, counts);
    }
    return evidence;
}

Evidence failedJobs(const Submission& submission)
{
    const Review& review = submission.review();
    std::set<std::pair<const SourceFile*, std::size_t>> failed;
    for (const Point& point : review.results.points) {
        if (!point.ok()) {
            failed.emplace(point.source.file.get(), point.source.offset);
        }
    }
    const FetchedRun* run = review.run();
    if (!failed.empty()) {
        const bool areJobs = std::ranges::any_of(review.results.points, isFailedJob);
        return {State::Fails, counted(failed.size(), areJobs ? "job" : "run") + " failed"};
    }
    if (run == nullptr || !run->hasJobs) {
        return withoutRun(review, "These results come without their jobs");
    }
    if (run->laterFailedJobs > 0) {
        return {State::Fails, counted(run->laterFailedJobs, "job") + " of a later run failed"};
    }
    if (run->isGoing || run->cancelledJobs > 0) {
        return {State::NotChecked,
                run->isGoing ? "The run is still going; none has failed so far"
                             : counted(run->cancelledJobs, "job was", "jobs were") + " cancelled; none failed"};
    }
    return {State::Holds, "None failed"};
}

Evidence resultsOfHead(const Submission& submission)
{
    const Review& review = submission.review();
    const FetchedRun* run = review.run();
    if (run == nullptr) {
        return withoutRun(review, "These results name no commit");
    }
    const std::string commit = remote::shortCommit(run->commit);
    if (run->commit == review.head) {
        return {State::Holds, "They are of the head, " + commit};
    }
    if (!review.recipesThatRan || !review.headRecipes) {
        return {State::NotChecked, fmt::format("They are of {}, whose recipes could not be read", commit)};
    }
    std::vector<std::string> names;
    for (const SweepBlock& each : changedBlocks(*review.recipesThatRan, *review.headRecipes)) {
        if (std::ranges::count(submission.curves(), each.block, &SweepBlock::block) > 0) {
            names.push_back(each.name());
        }
    }
    if (!names.empty()) {
        return {State::Fails, fmt::format("They are of {}; after it, recipes changed in {}", commit, briefly(names))};
    }
    const bool isAllRead = std::ranges::all_of(
        review.points, [](const Point* each) { return !each->ok() || (each->join && each->join->recipe != nullptr); });
    return isAllRead
               ? Evidence(State::Holds, fmt::format("They are of {}, and their recipes are as they were then", commit))
               : Evidence(State::NotChecked,
                          fmt::format("They are of {}, and not all have a recipe that can be read", commit));
}

Evidence curvesMeasured(const Submission& submission)
{
    const Review& review = submission.review();
    if (const auto without = submission.withoutResultsOrCurves()) {
        return *without;
    }
    Evidence evidence;
    for (const SweepBlock& curve : review.changed) {
        if (const std::size_t count = submission.resultsOf(curve).size(); count > 0) {
            evidence.add(State::Holds, fmt::format("{} has {}", curve.name(), counted(count, "result")));
        } else if (submission.asksForResults(curve) || touches(review.planned.edited, curve)) {
            const auto excuse = excuseFor(curve, submission);
            evidence.add(excuse ? State::NotChecked : State::Fails,
                         fmt::format("{} has no result{}", curve.name(), excuse ? ", but " + *excuse : ""));
        }
    }
    evidence.otherwise(State::Holds, "No point is added or retuned");
    return evidence;
}

} // namespace sweepscope::sign_off
