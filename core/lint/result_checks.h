#pragma once

#include "core/lint/config.h"
#include "core/model/eval.h"
#include "core/model/point.h"

namespace sweepscope {

/// Applies every rule that judges results, and then the waivers and severities. The gravest findings come first.
/// What a rule finds in many curves is one finding.
/// `unjoined` are judged beside the evals of the points.
std::vector<Finding> checkResults(const PointList& points, const std::vector<ResultConfig>& configs,
                                  const EvalList& unjoined = {});

/// A finding about these runs, with their records as its locations. It has no message yet.
Finding findingOn(const PointList& runs, std::string_view rule, Severity severity);

/// Applies the configs that reach the finding's first run. Returns false if one turns its rule off.
bool configure(Finding& finding, const std::vector<ResultConfig>& configs);

} // namespace sweepscope
