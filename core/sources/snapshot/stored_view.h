#pragma once

#include "core/analysis/view.h"
#include "core/model/metric.h"
#include "core/sources/snapshot/format.h"

namespace sweepscope::snapshot {

/// As members of the open object. What is at its default is left out.
void writeView(const View& view, Output& out);
/// Passes over what it does not know.
View readView(const json::Value& stored);

void writeMetric(std::string_view key, std::optional<Metric> metric, Output& out);
void writeNumber(std::string_view key, std::optional<double> number, Output& out);

/// That of a snapshot. Its sides are within it, so no file that someone sent can have another one read.
View retainedViewOf(const json::Value& document);

} // namespace sweepscope::snapshot
