#pragma once

#include "core/analysis/view.h"
#include "core/render/plot/chart.h"

#include <functional>

namespace sweepscope {

/// Makes a text fit to leave the machine.
using TextCleaner = std::function<std::string(const std::string&)>;

/// A chart as HTML: a legend of buttons, and each panel as SVG in which every series is a group and every mark has its
/// figures. The chart's own texts are redacted already; `clean` is for what its points say.
std::string webChartOf(const Chart& chart, const Annotations& annotations, const TextCleaner& clean);

} // namespace sweepscope
