#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/curves/filter.h"

namespace sweepscope {

/// The end of each path, with as many folders as it takes to tell the two apart.
std::pair<std::string, std::string> sideNames(const std::string& base, const std::string& candidate);

/// Two sides as the user names them.
struct SideRequest {
    ComparedSide base;
    ComparedSide candidate;
    /// A field that these set apart is ignored. Where both sides are one source and only one has a filter, the other is
    /// the rest.
    Filter baseFilter;
    Filter candidateFilter;
    /// What the points of both have passed already, but for its limits, which the comparison applies.
    Filter commonFilter;
    /// The sides lie within the candidate: two captions, two arms, or two results of each load in one file. Whatever
    /// was deployed differently is then what is being compared.
    bool isWithinOne = false;
    bool isSwapped = false;
};

/// Fails where the request makes no two sides.
Outcome<Comparison> compareSides(SideRequest request, CompareOptions options, const PointList& history);

} // namespace sweepscope
