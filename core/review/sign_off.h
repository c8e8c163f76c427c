#pragma once

#include "core/review/review.h"

namespace sweepscope {

/// The items of InferenceX's review checklist that need no judgement.
std::vector<SignOffFact> signOffOf(const Review& review);

} // namespace sweepscope
