#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/curves/filter.h"

namespace sweepscope {

/// The end of each path, with as many folders as it takes to tell the two apart.
std::pair<std::string, std::string> sideNames(const std::string& base, const std::string& candidate);

/// Compares the sides that `choice` names, each within its dataset; the two may be one. The options give the axes, and
/// the filter of both. Fails where that makes no two sides.
///
/// A field that the sides' own filters set apart is ignored, and where both are of one source and only one has a
/// filter, the other is the rest. Sides within one are two captions, two arms, or two results of each load in one file.
Outcome<Comparison> compareSides(const Dataset& ofBase, const Dataset& ofCandidate, const CompareChoice& choice,
                                 const ChartOptions& shown, const PointList& history);

/// What gives this comparison again from the points of its sides alone, once those are named.
CompareChoice settledChoiceOf(const Comparison& comparison, std::vector<std::string> thresholds);

/// For SideChoice::members.
std::shared_ptr<const std::set<std::string>> membersOf(const ComparedSide& side);

} // namespace sweepscope
