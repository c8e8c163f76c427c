#pragma once

#include "core/lint/config.h"
#include "core/model/eval.h"
#include "core/model/finding.h"

namespace sweepscope {

/// The findings on accuracy that need no base: against the floors, and against the siblings. Each marks those of
/// `points` that its eval is joined to.
std::vector<Finding> checkEvals(const EvalList& evals, const PointList& points);

/// `eval` is weaker than `reference` by `change`. `whose` says what the reference is, such as "the base's".
Finding regressionOf(const Eval& eval, const Eval& reference, const ScoreChange& change, std::string_view whose,
                     const PointList& points);

/// "B200 sglang FP8, TP8, concurrency 64"; or its model, caption or file, where no more is known.
std::string describe(const Eval& eval);

} // namespace sweepscope
