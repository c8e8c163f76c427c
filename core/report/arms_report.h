#pragma once

#include "core/base/problem.h"
#include "core/compare/arms.h"
#include "core/report/table.h"

namespace sweepscope {

/// Without the columns that no row has.
Table armsTable(const std::vector<ArmRow>& rows);

std::string armsReport(const std::vector<ArmRow>& rows, const std::vector<Problem>& problems, OutputFormat format);

} // namespace sweepscope
