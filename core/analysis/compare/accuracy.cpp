#include "core/analysis/compare/accuracy.h"

#include "core/analysis/compare/comparison.h"
#include "core/analysis/eval_join.h"
#include "core/lint/eval_checks.h"
#include "core/lint/result_checks.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <set>

namespace sweepscope {
namespace {

/// Those of the runs that count, as an older run of a configuration may have an older eval.
EvalList evalsOfSide(const Comparison& comparison, bool ofBase)
{
    PointList runs;
    for (const Pair& pair : comparison.pairs) {
        std::ranges::copy(ofBase ? pair.base : pair.candidate, std::back_inserter(runs));
    }
    for (const Unpaired& unpaired : ofBase ? comparison.onlyBase : comparison.onlyCandidate) {
        std::ranges::copy(unpaired.runs, std::back_inserter(runs));
    }
    EvalList evals = evalsOf(runs);
    for (const Eval* eval : (ofBase ? comparison.base : comparison.candidate).evals) {
        addOnce(evals, eval);
    }
    std::erase_if(evals, [](const Eval* eval) { return eval->isSubtask; });
    return evals;
}

/// From the closest. The last is the fallback of InferenceX's sign-off.
enum class Kinship : std::uint8_t { PairedRuns, Deployment, Series, Model, None };

class EvalPairing {
public:
    EvalPairing(const Comparison& comparison, const IgnoredTraits& ignored) : m_ignored(ignored)
    {
        for (const Pair& pair : comparison.pairs) {
            for (const Eval* base : pair.base.front()->evals) {
                for (const Eval* candidate : pair.candidate.front()->evals) {
                    m_ofPairedRuns.emplace(base, candidate);
                }
            }
        }
    }

    /// Null if the base has no eval of its task and model.
    const Eval* referenceFor(const Eval& candidate, const EvalList& base) const
    {
        const auto remotenessOf = [&](const Eval* eval) {
            const bool isOther = eval->task != candidate.task || eval == &candidate || eval->scores.empty();
            const Kinship kinship = isOther ? Kinship::None : kinshipOf(*eval, candidate);
            return std::tuple(
                kinship == Kinship::None, kinship == Kinship::None || !changeBetween(*eval, candidate), kinship,
                eval->subject.variant != candidate.subject.variant, -eval->subject.day().value_or(0),
                eval->subject.figures[Metric::Concurrency] != candidate.subject.figures[Metric::Concurrency]);
        };
        const auto nearest = std::ranges::min_element(base, {}, remotenessOf);
        return nearest == base.end() || std::get<0>(remotenessOf(*nearest)) ? nullptr : *nearest;
    }

private:
    Kinship kinshipOf(const Eval& base, const Eval& candidate) const
    {
        const auto agrees = [&](Label label) {
            return m_ignored.has(label) || mayShare(base.subject, candidate.subject, label);
        };
        if (m_ofPairedRuns.contains({&base, &candidate})) {
            return Kinship::PairedRuns;
        }
        if (!agrees(Label::Model) || !agrees(Label::Precision)) {
            return Kinship::None;
        }
        if (!agrees(Label::Hardware) || !agrees(Label::Framework) || !agrees(Label::Spec)) {
            return Kinship::Model;
        }
        return mayShareTopology(base.subject, candidate.subject) ? Kinship::Deployment : Kinship::Series;
    }

    const IgnoredTraits& m_ignored;
    std::set<std::pair<const Eval*, const Eval*>> m_ofPairedRuns;
};

Verdict verdictOfChange(const EvalPair& pair, const ScoreChange& change, Comparison& comparison)
{
    if (!change.isLoss()) {
        constexpr double leastDoubtfulFall = 0.01;
        const bool isDoubtful = change.isMarginAssumed && change.gain() < -leastDoubtfulFall * change.from->value;
        const Verdict unmoved = isDoubtful ? Verdict::Inconclusive : Verdict::WithinNoise;
        return change.isGain() ? Verdict::Improved : unmoved;
    }
    Finding finding = regressionOf(*pair.candidate, *pair.base, change, "the base's", comparison.candidate.points);
    if (!configure(finding, comparison.candidate.dataset->resultConfigs)) {
        return Verdict::Inconclusive;
    }
    comparison.findings.push_back({finding, ComparedFinding::Whose::Candidate});
    return finding.isStanding(Severity::Error) ? Verdict::Regressed : Verdict::Inconclusive;
}

std::vector<const EvalPair*> pairsThatAre(Verdict verdict, const AccuracyComparison& accuracy)
{
    std::vector<const EvalPair*> chosen;
    for (const EvalPair& pair : accuracy.pairs) {
        if (pair.verdict == verdict) {
            chosen.push_back(&pair);
        }
    }
    return chosen;
}

/// "gsm8k 95.5% → 41.0%", of the pair that moved most.
std::string changeIn(const std::vector<const EvalPair*>& pairs, std::size_t among)
{
    const EvalPair& pair =
        **std::ranges::max_element(pairs, {}, [](const EvalPair* each) { return std::abs(each->change->gain()); });
    const Score& score = *pair.change->to;
    const bool isUsual = score.isShare() && &score == pair.candidate->scores.data();
    const std::string change =
        fmt::format("{}{} {} → {}", pair.candidate->task.text(), isUsual ? "" : " " + score.metric.text(),
                    pair.change->from->text(), score.text());
    if (among == 1) {
        return "(" + change + ")";
    }
    return fmt::format("in {} of {} ({}{})", pairs.size(), counted(among, "eval"), pairs.size() > 1 ? "at most " : "",
                       change);
}

std::string scoresIn(const EvalList& evals)
{
    std::vector<std::string> texts;
    std::ranges::transform(evals, std::back_inserter(texts), &Eval::text);
    return joinAtMost(texts, 2);
}

std::string whyUncompared(const AccuracyComparison& accuracy)
{
    if (accuracy.base.empty() || accuracy.candidate.empty()) {
        return fmt::format("only the {} has any ({})", accuracy.base.empty() ? "candidate" : "base",
                           scoresIn(accuracy.base.empty() ? accuracy.candidate : accuracy.base));
    }
    if (!accuracy.pairs.empty()) {
        const EvalPair& first = accuracy.pairs.front();
        return fmt::format("{} ran with {}", first.candidate->task.text(), first.change.error());
    }
    const Eval& own = *accuracy.candidate.front();
    const auto namesake = std::ranges::find(accuracy.base, own.task, &Eval::task);
    if (isAmong(&own, accuracy.base)) {
        return fmt::format("nothing says which side has which ({})", scoresIn(accuracy.candidate));
    }
    if (own.scores.empty() || namesake == accuracy.base.end() || (*namesake)->scores.empty()) {
        return fmt::format("the base has {}, and the candidate {}", scoresIn(accuracy.base),
                           scoresIn(accuracy.candidate));
    }
    return fmt::format("its evals are of another model or precision ({} against {}); ignore that field to compare them",
                       describe(**namesake), describe(own));
}

/// Of all that is neither a loss nor a gain.
std::string steadyAccuracyOf(const AccuracyComparison& accuracy)
{
    const auto doubtful = pairsThatAre(Verdict::Inconclusive, accuracy);
    const auto steady = pairsThatAre(Verdict::WithinNoise, accuracy);
    if (!doubtful.empty()) {
        return fmt::format("accuracy fell {}, {}", changeIn(doubtful, accuracy.candidate.size()),
                           doubtful.front()->change->isLoss() ? "which the config allows"
                                                              : "with no error recorded to judge that by");
    }
    if (steady.empty()) {
        return "accuracy is not compared, as " + whyUncompared(accuracy);
    }
    const bool hasErrors =
        std::ranges::none_of(steady, [](const EvalPair* pair) { return pair->change->isMarginAssumed; });
    return fmt::format("accuracy {} {}", hasErrors ? "is within its error" : "has no error recorded, and did not fall",
                       changeIn(steady, accuracy.candidate.size()));
}

} // namespace

EvalList AccuracyComparison::unpaired() const
{
    EvalList rest = candidate;
    std::erase_if(rest, [this](const Eval* eval) { return std::ranges::count(pairs, eval, &EvalPair::candidate) > 0; });
    return rest;
}

void compareAccuracy(Comparison& comparison, const CompareOptions& options)
{
    AccuracyComparison& accuracy = comparison.accuracy;
    accuracy.base = evalsOfSide(comparison, true);
    accuracy.candidate = evalsOfSide(comparison, false);
    const EvalPairing pairing(comparison, options.ignored);
    for (const Eval* candidate : accuracy.candidate) {
        const bool isShared = isAmong(candidate, accuracy.base);
        if (const Eval* base =
                candidate->scores.empty() || isShared ? nullptr : pairing.referenceFor(*candidate, accuracy.base)) {
            EvalPair& pair = accuracy.pairs.emplace_back(EvalPair{base, candidate, changeBetween(*base, *candidate)});
            pair.verdict = pair.change ? verdictOfChange(pair, *pair.change, comparison) : Verdict::NotComparable;
        }
    }
}

Judgement withAccuracy(const std::optional<Judgement>& speed, const AccuracyComparison& accuracy)
{
    using enum Verdict;
    const auto losses = pairsThatAre(Regressed, accuracy);
    const auto gains = pairsThatAre(Improved, accuracy);
    const bool isCompared =
        std::ranges::any_of(accuracy.pairs, [](const EvalPair& pair) { return pair.change.has_value(); });
    Judgement whole = speed.value_or(Judgement{isCompared ? WithinNoise : NotComparable, {}});
    const bool isFaster = whole.verdict == Improved || whole.verdict == Mixed;
    std::vector<std::string> clauses{whole.grounds};
    if (!losses.empty()) {
        const std::string fall = "accuracy fell " + changeIn(losses, accuracy.candidate.size());
        clauses = {fall, (whole.verdict == Improved ? "but " : "") + whole.grounds};
        whole.verdict = isFaster ? Mixed : Regressed;
    } else if (!gains.empty()) {
        clauses.push_back(fmt::format("{}accuracy rose {}", whole.verdict == Regressed ? "but " : "",
                                      changeIn(gains, accuracy.candidate.size())));
        whole.verdict = whole.verdict == Regressed ? Mixed : whole.verdict;
        whole.verdict = whole.verdict == WithinNoise ? Improved : whole.verdict;
    } else if (!accuracy.empty()) {
        clauses.push_back(steadyAccuracyOf(accuracy));
    }
    const bool isInDoubt = std::ranges::any_of(pairsThatAre(Inconclusive, accuracy),
                                               [](const EvalPair* pair) { return !pair->change->isLoss(); });
    if (isInDoubt && (whole.verdict == Improved || whole.verdict == WithinNoise)) {
        whole.verdict = Inconclusive;
    }
    std::erase(clauses, "");
    return {whole.verdict, join(clauses, "; ")};
}

} // namespace sweepscope
