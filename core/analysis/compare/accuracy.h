#pragma once

#include "core/analysis/compare/judgement.h"
#include "core/model/eval.h"

namespace sweepscope {

struct Comparison;
struct CompareOptions;

/// An eval of the candidate, and the base's that is most like it.
struct EvalPair {
    const Eval* base = nullptr;
    const Eval* candidate = nullptr;
    /// Or why the two do not compare.
    Outcome<ScoreChange> change;
    /// A loss that is waived, or whose rule is no error, is inconclusive; so is a fall that has no error to judge it
    /// by.
    Verdict verdict = Verdict::NotComparable;
};

struct AccuracyComparison {
    std::vector<EvalPair> pairs = {};
    /// Without the subtasks of groups.
    EvalList base = {};
    EvalList candidate = {};

    bool empty() const { return base.empty() && candidate.empty(); }
    /// The candidate's that are in no pair.
    EvalList unpaired() const;
};

/// Pairs the evals of the two sides, and adds a finding for each loss. The pairs of runs must be known.
void compareAccuracy(Comparison& comparison, const CompareOptions& options);

/// The judgement of speed, joined with that of accuracy. It speaks of accuracy if either side has any. `speed` is
/// nothing where neither side has a run.
Judgement withAccuracy(const std::optional<Judgement>& speed, const AccuracyComparison& accuracy);

} // namespace sweepscope
