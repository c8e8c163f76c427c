#pragma once

#include "core/compare/comparison.h"
#include "core/json/writer.h"
#include "core/report/table.h"

namespace sweepscope {

void writeComparisonMembers(const Comparison& comparison, json::Writer& writer);

std::string comparisonReport(const Comparison& comparison, const std::vector<Problem>& problems, OutputFormat format);

} // namespace sweepscope
