#pragma once

#include "core/compare/comparison.h"
#include "core/report/table.h"

namespace sweepscope {

std::string comparisonReport(const Comparison& comparison, const std::vector<Problem>& problems, OutputFormat format);

} // namespace sweepscope
