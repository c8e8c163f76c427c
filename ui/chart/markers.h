#pragma once

#include "ui/theme/theme.h"

#include <QPen>

class QPainter;

namespace sweepscope {

QPen frontPen(SeriesStyle style, const Theme& theme);

/// The same marker at many places. On a raster device it is drawn once and stamped, which is several times faster.
void drawMarkers(QPainter& painter, const QList<QPointF>& centres, SeriesStyle style, double radius);

/// A stretch of line with its marker, for a legend.
void drawSwatch(QPainter& painter, const QRectF& box, SeriesStyle style, const Theme& theme);

} // namespace sweepscope
