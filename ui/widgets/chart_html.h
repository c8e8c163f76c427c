#pragma once

#include "ui/chart/panel_drawing.h"

namespace sweepscope {

QString markTooltip(const MarkHit& hit, Axes axes);
/// For a badge.
QString findingsTooltip(const std::vector<const Finding*>& findings);

/// Warnings are in the theme's warning colour.
QString caveatsHtml(const std::vector<Caveat>& caveats, const Theme& theme, const QString& separator);

} // namespace sweepscope
