#pragma once

#include "core/model/eval.h"

#include <utility>

namespace sweepscope {

/// The base's and the candidate's, of evals that lie in one source. Two of one task go by
/// their captions; without any, two of one model under the same headings go by their order. The rest are on both sides.
std::pair<EvalList, EvalList> evalsInTwo(const EvalList& evals);

} // namespace sweepscope
