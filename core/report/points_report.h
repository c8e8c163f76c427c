#pragma once

#include "core/report/table.h"
#include "core/results/field.h"

namespace sweepscope {

/// JSON and CSV hold every field; text and Markdown the main ones.
std::string pointsReport(const PointList& points, const std::vector<Problem>& problems, OutputFormat format);

Cell cellOf(const Point& point, Field field);

} // namespace sweepscope
