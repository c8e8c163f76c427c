#pragma once

#include "core/lint/config.h"
#include "core/model/eval.h"

namespace sweepscope {

/// Gives each of lm-eval's results what the meta_env.json in its folder says that it was measured on.
void describeEvals(std::vector<Eval>& evals, const std::vector<Point>& subjects);

/// Gives each point the evals of its deployment and its `accuracy`, and each eval its floor and its sibling.
void joinEvals(std::vector<Eval>& evals, std::vector<Point>& points, const std::vector<ResultConfig>& configs);

/// Whether the two agree in this label, or one does not record it.
bool mayShare(const Point& one, const Point& other, Label label);
/// The same for the parallelism of their workers. How many there are changes no answer.
bool mayShareTopology(const Point& one, const Point& other);

} // namespace sweepscope
