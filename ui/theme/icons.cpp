#include "ui/theme/icons.h"

#include "ui/chart/markers.h"

#include <QPainter>

namespace sweepscope {
namespace {

/// Drawn for plain and for dense screens.
template <class Draw>
QIcon drawnIcon(QSize size, Draw draw)
{
    QIcon icon;
    for (const int ratio : {1, 2}) {
        QPixmap pixmap(size * ratio);
        pixmap.setDevicePixelRatio(ratio);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        painter.setRenderHint(QPainter::Antialiasing);
        draw(painter);
        painter.end();
        icon.addPixmap(pixmap);
        icon.addPixmap(pixmap, QIcon::Selected);
    }
    return icon;
}

} // namespace

QIcon glyphIcon(Glyph glyph, const Theme& theme)
{
    return drawnIcon({16, 16}, [&](QPainter& painter) {
        painter.setPen(QPen(theme.mutedText, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.translate(8, 8);
        if (glyph == Glyph::Close) {
            painter.drawLines(QList<QLineF>{{-5, -5, 5, 5}, {-5, 5, 5, -5}});
            return;
        }
        if (glyph == Glyph::Fit) {
            painter.drawEllipse(QPointF(-1, -1), 4, 4);
            painter.drawLines(QList<QLineF>{{2, 2, 5.5, 5.5}, {-3, -1, 1, -1}});
            return;
        }
        const double tip = glyph == Glyph::Enlarge ? 5 : 1.5;
        const double barb = glyph == Glyph::Enlarge ? 1.5 : 5;
        for (int arrow = 0; arrow < 2; ++arrow) {
            painter.drawLine(QLineF(1.5, -1.5, 5, -5));
            painter.drawPolyline(QPolygonF({{barb, -tip}, {tip, -tip}, {tip, -barb}}));
            painter.rotate(180);
        }
    });
}

QIcon dotIcon(const QColor& colour)
{
    return drawnIcon({16, 16}, [&](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(8, 8), 4.5, 4.5);
    });
}

QIcon swatchIcon(SeriesStyle style, const Theme& theme)
{
    return drawnIcon(swatchSize, [&](QPainter& painter) { drawSwatch(painter, QRectF({}, swatchSize), style, theme); });
}

} // namespace sweepscope
