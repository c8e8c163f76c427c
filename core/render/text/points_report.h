#pragma once

#include "core/analysis/dataset.h"
#include "core/model/field.h"
#include "core/render/text/table.h"
#include "core/support/json/writer.h"

namespace sweepscope {

/// JSON and CSV hold every field; text and Markdown the main ones.
std::string pointsReport(const PointList& points, const Dataset& dataset, OutputFormat format);

/// A row for each point, in their order, with every field.
Table pointsCsvTable(std::span<const Point* const> points);

void writePointMembers(const Point& point, json::Writer& writer);
void writeSource(std::string_view key, const Source& source, json::Writer& writer);

Cell cellOf(const Point& point, Field field);

} // namespace sweepscope
