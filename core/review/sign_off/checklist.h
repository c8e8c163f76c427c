#pragma once

#include "core/review/review.h"

namespace sweepscope {

/// InferenceX's checklist in that project's checkouts, and its general facts anywhere else.
std::vector<SignOffFact> signOffOf(const Review& review);

} // namespace sweepscope
