#pragma once

#include "core/model/eval.h"
#include "core/sources/snapshot/format.h"

namespace sweepscope::snapshot {

// The members of an eval that a snapshot keeps, apart from its source. It is joined to its points again on loading.

void writeEval(const Eval& eval, Output& out);
Outcome<Eval> readEval(const json::Value& stored, const json::Value& origins);

} // namespace sweepscope::snapshot
