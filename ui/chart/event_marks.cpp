#include "ui/chart/event_marks.h"

#include "ui/qt_text.h"

#include <QFontMetricsF>
#include <QPainter>

namespace sweepscope {

void paintRules(QPainter& painter, const ChartPanel& panel, const PlotFrame& frame, const Theme& theme)
{
    const QRectF& area = frame.area;
    if (const auto level = panel.level) {
        const double y = frame.pixelOf(1, *level).y();
        painter.setPen(QPen(theme.mutedText, 1));
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
    }
    const QFont font = chartFont(10);
    painter.setFont(font);
    double lastNamed = area.left() - 12;
    for (const Event& event : panel.events) {
        if (event.y) {
            continue;
        }
        const double x = frame.pixelOf(event.x, 1).x();
        painter.setPen(QPen(theme.mutedText, 1, Qt::DotLine));
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
        if (x - lastNamed >= 12) {
            lastNamed = x;
            painter.save();
            painter.translate(x - 3, area.bottom() - 4);
            painter.rotate(-90);
            painter.drawText(QPointF(),
                             QFontMetricsF(font).elidedText(plain(event.text), Qt::ElideLeft, 0.55 * area.height()));
            painter.restore();
        }
    }
}

void paintRings(QPainter& painter, const ChartPanel& panel, const PlotFrame& frame, const Theme& theme)
{
    painter.setBrush(Qt::NoBrush);
    for (const Event& event : panel.events) {
        if (event.y) {
            painter.setPen(QPen(theme.colourOf(event.tone), 1.6));
            painter.drawEllipse(frame.pixelOf(event.x, *event.y), ringRadius, ringRadius);
        }
    }
}

} // namespace sweepscope
