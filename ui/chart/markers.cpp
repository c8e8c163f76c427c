#include "ui/chart/markers.h"

#include <QImage>
#include <QPaintEngine>
#include <QPainter>

#include <cmath>
#include <numbers>

namespace sweepscope {
namespace {

constexpr int shapeCount = 5;
constexpr qsizetype fewestWorthStamping = 300;

struct Polygon {
    int corners;
    double firstCornerDegrees;
    /// Evens out the apparent size.
    double scale;
};

void drawMarker(QPainter& painter, QPointF centre, SeriesStyle style, double radius)
{
    if (const QPolygonF corners = markerCorners(style, radius); corners.empty()) {
        painter.drawEllipse(centre, radius, radius);
    } else {
        painter.drawPolygon(corners.translated(centre));
    }
}

} // namespace

QPolygonF markerCorners(SeriesStyle style, double radius)
{
    constexpr std::array<Polygon, shapeCount> polygons{
        {{0, 0, 1}, {4, 45, 1.27}, {3, -90, 1.45}, {4, 0, 1.3}, {3, 90, 1.45}}};
    const Polygon& polygon = polygons.at(static_cast<std::size_t>(style.variant % shapeCount));
    QPolygonF corners;
    for (int i = 0; i < polygon.corners; ++i) {
        const double angle = (polygon.firstCornerDegrees + 360.0 * i / polygon.corners) * std::numbers::pi / 180;
        corners << radius * polygon.scale * QPointF(std::cos(angle), std::sin(angle));
    }
    return corners;
}

QPen frontPen(SeriesStyle style, const Theme& theme)
{
    // Four dashes, five shapes and three shades: sixty variants before a look comes round again.
    const std::array<QList<qreal>, 4> dashes{{{}, {3.5, 2}, {1, 1.5}, {5, 1.5, 1, 1.5}}};
    QPen pen(theme.colourOf(style), 1.9, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (const auto& pattern = dashes.at(static_cast<std::size_t>(style.variant) % dashes.size()); !pattern.empty()) {
        pen.setDashPattern(pattern);
    }
    return pen;
}

void drawMarkers(QPainter& painter, const QList<QPointF>& centres, SeriesStyle style, double radius)
{
    if (centres.size() < fewestWorthStamping || painter.paintEngine()->type() != QPaintEngine::Raster) {
        for (const QPointF centre : centres) {
            drawMarker(painter, centre, style, radius);
        }
        return;
    }
    const double ratio = painter.device()->devicePixelRatio();
    const int side = static_cast<int>(std::ceil((3 * radius + 2) * ratio));
    const QPointF middle(side / ratio / 2, side / ratio / 2);
    QImage stamp(side, side, QImage::Format_ARGB32_Premultiplied);
    stamp.setDevicePixelRatio(ratio);
    stamp.fill(Qt::transparent);
    QPainter stampPainter(&stamp);
    stampPainter.setRenderHint(QPainter::Antialiasing);
    stampPainter.setPen(painter.pen());
    stampPainter.setBrush(painter.brush());
    drawMarker(stampPainter, middle, style, radius);
    stampPainter.end();
    for (const QPointF centre : centres) {
        painter.drawImage(centre - middle, stamp);
    }
}

void drawSwatch(QPainter& painter, const QRectF& box, SeriesStyle style, const Theme& theme)
{
    painter.setPen(frontPen(style, theme));
    painter.drawLine(QPointF(box.left(), box.center().y()), QPointF(box.right(), box.center().y()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.colourOf(style));
    drawMarker(painter, box.center(), style, 3.4);
}

} // namespace sweepscope
