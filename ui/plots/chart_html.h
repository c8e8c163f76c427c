#pragma once

#include "ui/chart/panel_drawing.h"

namespace sweepscope {

QString markTooltip(const MarkHit& hit, Axes axes);
/// For a badge.
QString findingsTooltip(const std::vector<const Finding*>& findings);

} // namespace sweepscope
