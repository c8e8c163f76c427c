#pragma once

#include "ui/chart/panel_drawing.h"

namespace sweepscope {

QString markTooltip(const MarkHit& hit, Axes axes);
/// The findings that break the front before this mark.
QString breakTooltip(const Mark& mark);

/// Warnings are in the theme's warning colour.
QString caveatsHtml(const std::vector<Caveat>& caveats, const Theme& theme, const QString& separator);

} // namespace sweepscope
