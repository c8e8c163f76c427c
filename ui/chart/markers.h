#pragma once

#include "ui/theme/theme.h"

#include <QPen>
#include <QPolygonF>

class QPainter;

namespace sweepscope {

QPen frontPen(SeriesStyle style, const Theme& theme);
/// Around the origin; none for a circle.
QPolygonF markerCorners(SeriesStyle style, double radius);

/// The same marker at many places. On a raster device it is drawn once and stamped, which is several times faster.
void drawMarkers(QPainter& painter, const QList<QPointF>& centres, SeriesStyle style, double radius);

/// A stretch of line with its marker, for a legend.
void drawSwatch(QPainter& painter, const QRectF& box, SeriesStyle style, const Theme& theme);

} // namespace sweepscope
