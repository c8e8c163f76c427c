#pragma once

#include "core/recipes/sweep.h"

namespace sweepscope {

/// Variables by name, as InferenceX's workflows hand them to launchers and scripts.
using Environment = std::map<std::string, std::string>;

inline constexpr std::string_view workflowRangeRatio = "0.8";

/// What all the points of a block share, for a run that measures rather than evaluates.
Environment environmentOf(const Sweep& sweep, const Block& block);
/// With the labels of one arm, at these of its concurrencies.
Environment environmentOf(const Sweep& sweep, const Block& block, const Arm& arm,
                          const std::vector<int>& concurrencies);

/// The names of all that a workflow may set, whether or not the value is known.
std::set<std::string> workflowVariables();

} // namespace sweepscope
