#pragma once

#include "core/curves/filter.h"
#include "core/review/review.h"

namespace sweepscope {

/// Given what changed, the results and the baseline, settles the rest of a review: which points are under review,
/// the comparison, the findings and the sign-off.
void judge(Review& review, const Filter& asked, CompareOptions options);

} // namespace sweepscope
