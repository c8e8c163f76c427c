#include "core/lint/eval_checks.h"
#include "core/analysis/eval_join.h"
#include "core/curves/spellings.h"
#include "core/model/canonical_names.h"
#include "core/review/sign_off/checks.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

/// InferenceX evaluates agentic curves, and 8k/1k from concurrency 16 up.
bool isEvaluatedWorkload(const Submission& submission, const SweepBlock& curve)
{
    constexpr int leastLoad = 16;
    const Block& block = *curve.block;
    if (block.isAgentic || !block.isl || !block.osl || block.isl->value != 8192 || block.osl->value != 1024) {
        return block.isAgentic;
    }
    // An append-only change runs only its new points.
    const SweepPoints& added = submission.review().planned.added;
    if (submission.isEnteredAs(&ChangelogEntry::isAppendOnly, curve)) {
        return std::ranges::any_of(
            added, [&](const SweepPoint& each) { return each.curve.block == &block && each.concurrency >= leastLoad; });
    }
    return std::ranges::any_of(block.arms, [](const Arm& arm) {
        return std::ranges::any_of(arm.concurrencies, [](int load) { return load >= leastLoad; });
    });
}

/// By the labels of a series. One topology vouches for a curve, as InferenceX evaluates only some of them.
bool isLabelledAs(const Eval& eval, const SweepBlock& curve)
{
    const Point& subject = eval.subject;
    const Sweep& sweep = *curve.sweep;
    const bool speculates = subject.label(Label::Spec).text() != "none";
    const auto sharesItsSpeculation = [speculates](const Arm& arm) { return (arm.spec != "none") == speculates; };
    return isSameModel(subject.label(Label::Model).text(), canonical::modelOfPrefix(sweep.modelPrefix)) &&
           subject.label(Label::Hardware).text() == canonical::hardwareOfRunner(sweep.runner) &&
           subject.label(Label::Framework).text() == canonical::framework(sweep.framework) &&
           subject.label(Label::Precision).text() == canonical::precision(sweep.precision) &&
           // Of an agentic series it evaluates one point, whichever way that speculates.
           (curve.block->isAgentic || !subject.labels.has(Label::Spec) ||
            std::ranges::any_of(curve.block->arms, sharesItsSpeculation));
}

/// Those with a score.
EvalList evalsOfCurve(const Dataset& dataset, const PointList& points, const SweepBlock& curve)
{
    EvalList evals = evalsOf(points);
    for (const Eval& eval : dataset.evals) {
        if (isLabelledAs(eval, curve)) {
            addOnce(evals, &eval);
        }
    }
    std::erase_if(evals, [](const Eval* eval) { return eval->scores.empty() || eval->isSubtask; });
    return evals;
}

/// Why evals that are not there may still exist, as a clause.
std::optional<std::string> whyEvalsMayCome(const Submission& submission)
{
    for (const FetchManifest& fetch : submission.review().results.fetches) {
        if (!fetch.withEvals || !fetch.lostEvals.empty()) {
            return fetch.withEvals ? "not all evals could be fetched" : "the results were fetched without their evals";
        }
    }
    return submission.whyResultsMayCome();
}

/// Why a curve without an eval need not be at fault, as a clause.
std::optional<std::string> excuseForNoEval(const SweepBlock& curve, const Submission& submission)
{
    const Review& review = submission.review();
    const PointList results = submission.resultsOf(curve);
    if (submission.isInferencex() && !isDueAnEval(submission, curve)) {
        return "InferenceX evaluates only agentic curves, and 8k/1k from concurrency 16";
    }
    if (!submission.isInferencex()) {
        const auto sharesASeries = [&results](const Eval& eval) {
            return !results.empty() &&
                   std::ranges::all_of(std::array{Label::Model, Label::Hardware, Label::Framework, Label::Precision},
                                       [&](Label label) { return mayShare(eval.subject, *results.front(), label); });
        };
        if (std::ranges::none_of(review.baseline.evals, sharesASeries)) {
            return "it had none in the baseline either";
        }
    }
    if (std::ranges::any_of(review.results.evals, [](const Eval& eval) {
            return !eval.isJoined && !eval.subject.labels.has(Label::Hardware);
        })) {
        return "an eval that does not say what it ran on may be of it";
    }
    return whyEvalsMayCome(submission);
}

std::string nameOfEval(const Eval& eval)
{
    return fmt::format("{} on {}", eval.text(), describe(eval));
}

/// Returns whether there is any.
bool addFindingsOn(const Eval& eval, const Review& review, Evidence& evidence)
{
    bool hasAny = false;
    for (const ReviewFinding& each : review.findings) {
        if (const Finding& finding = each.finding; !finding.evals.empty() && finding.evals.front() == &eval) {
            hasAny = true;
            evidence.add(finding.isStanding(Severity::Error) ? State::Fails : State::Open,
                         fmt::format("{} is {}{}", nameOfEval(eval),
                                     finding.evals.size() > 1 ? "weaker than " + nameOfEval(*finding.evals.back())
                                                              : "below its floor",
                                     finding.waiver ? " (waived)" : ""));
        }
    }
    return hasAny;
}

void addStandingOfEval(const Eval& eval, const Review& review, Evidence& evidence)
{
    if (eval.scores.empty()) {
        evidence.add(State::Fails, fmt::format("{} on {} broke", eval.task.text(), describe(eval)));
        return;
    }
    if (addFindingsOn(eval, review, evidence)) {
        return;
    }
    const auto pair = std::ranges::find(review.accuracy.pairs, &eval, &EvalPair::candidate);
    if (pair == review.accuracy.pairs.end() || !pair->change) {
        evidence.add(State::NotChecked, nameOfEval(eval) + " has no eval in the baseline that it compares with");
    } else if (pair->verdict == Verdict::Inconclusive) {
        evidence.add(State::Open,
                     fmt::format("{} is below the baseline's {}", nameOfEval(eval), pair->change->from->text()));
    } else {
        evidence.add(State::Holds, fmt::format("{} holds against the baseline's {}{}", nameOfEval(eval),
                                               pair->change->from->text(), eval.floor ? "" : ", and has no floor"));
    }
}

} // namespace

bool isDueAnEval(const Submission& submission, const SweepBlock& curve)
{
    // A score is the deployment's, so a 1k/1k curve is due the one of an 8k/1k curve that ran with it.
    return std::ranges::any_of(curve.sweep->blocks, [&](const Block& block) {
        const SweepBlock sibling{curve.sweep, &block};
        return (&block == curve.block || (!block.isAgentic && !submission.resultsOf(sibling).empty())) &&
               isEvaluatedWorkload(submission, sibling);
    });
}

Evidence curvesEvaluated(const Submission& submission)
{
    const Review& review = submission.review();
    if (const auto without = submission.withoutResultsOrCurves()) {
        return *without;
    }
    Evidence evidence;
    for (const SweepBlock& curve : review.changed) {
        const PointList results = submission.resultsOf(curve);
        if (results.empty() && !submission.asksForResults(curve)) {
            continue;
        }
        if (const EvalList evals = evalsOfCurve(review.results, results, curve); !evals.empty()) {
            evidence.add(State::Holds, fmt::format("{} has {}", curve.name(), counted(evals.size(), "eval")));
        } else {
            const auto excuse = excuseForNoEval(curve, submission);
            evidence.add(excuse ? State::NotChecked : State::Fails,
                         fmt::format("{} has no eval{}", curve.name(), excuse ? ", but " + *excuse : ""));
        }
    }
    evidence.otherwise(State::Holds, "No point is added or retuned");
    return evidence;
}

Evidence evalsOnImage(const Submission& submission)
{
    const Review& review = submission.review();
    const FetchedRun* run = review.run();
    if (review.evals.empty() || run == nullptr) {
        return {State::NotChecked, review.evals.empty() ? "There are no evals" : "These evals name no commit"};
    }
    const std::string commit = remote::shortCommit(run->commit);
    if (run->commit == review.head) {
        return {State::Holds, "They ran on the head, " + commit};
    }
    if (!review.recipesThatRan || submission.withoutCurves()) {
        return {State::NotChecked, fmt::format("They ran on {}, whose images could not be compared", commit)};
    }
    Evidence evidence;
    const std::vector<Sweep>& ran = sweepsOf(*review.recipesThatRan);
    for (const auto& [sweep, block] : submission.curves()) {
        const auto then = std::ranges::find(ran, sweep->name, &Sweep::name);
        const std::string older = then == ran.end() ? "" : imageOf(*then);
        const std::string newer = imageOf(*sweep);
        if (older.empty() || newer.empty()) {
            evidence.add(State::NotChecked, fmt::format("{} had no image at {}", sweep->name, commit));
        } else if (older != newer) {
            evidence.add(State::Fails, fmt::format("{} ran on {}, and now has {}", sweep->name, older, newer));
        }
    }
    evidence.otherwise(State::Holds, fmt::format("They ran on {}, and no image has changed since", commit));
    return evidence;
}

Evidence evalsMeetBar(const Submission& submission)
{
    const Review& review = submission.review();
    if (review.evals.empty()) {
        return {State::NotChecked, "There are no evals"};
    }
    Evidence evidence;
    for (const ResultConfig& each : review.results.resultConfigs) {
        for (const auto& [rule, severity] : each.config.severities) {
            if (!severity && isOneOf(rule, {"accuracy-regression", "accuracy-below-floor"})) {
                evidence.add(State::NotChecked, fmt::format("The rule {} is turned off", rule));
            }
        }
    }
    if (const auto why = whyEvalsMayCome(submission)) {
        evidence.add(State::NotChecked, "There may be more, as " + *why);
    }
    for (const Eval* eval : review.evals) {
        addStandingOfEval(*eval, review, evidence);
    }
    return evidence;
}

Evidence evalsReachChange(const Submission& submission)
{
    std::vector<std::string> evaluated;
    for (const Eval* eval : submission.review().evals) {
        addOnce(evaluated, describe(*eval));
    }
    return {State::Open, evaluated.empty() ? "There are no evals" : "Read the server logs of " + briefly(evaluated)};
}

} // namespace sweepscope::sign_off
