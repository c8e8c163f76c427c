#pragma once

#include "core/model/eval.h"
#include "core/render/text/table.h"
#include "core/support/json/writer.h"

namespace sweepscope {

/// A row for each eval, without the columns that none has.
Table evalsTable(const EvalList& evals);
void writeEvalMembers(const Eval& eval, json::Writer& writer);
std::string evalsReport(const EvalList& evals, const std::vector<Problem>& problems, OutputFormat format);

} // namespace sweepscope
