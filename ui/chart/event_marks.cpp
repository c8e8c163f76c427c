#include "ui/chart/event_marks.h"

#include "ui/qt_text.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>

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

void paintSteps(QPainter& painter, const ChartPanel& panel, const PlotFrame& frame, const Theme& theme)
{
    const QFont font = chartFont(11, QFont::DemiBold);
    painter.setFont(font);
    painter.setBrush(Qt::NoBrush);
    std::vector<QRectF> taken;
    for (const Event& event : panel.events) {
        if (!event.y) {
            continue;
        }
        const QPointF centre = frame.pixelOf(event.x, *event.y);
        painter.setPen(QPen(theme.colourOf(event.tone), 1.6));
        painter.drawEllipse(centre, 6.5, 6.5);
        // On the side away from where the line came from.
        QRectF box(0, 0, QFontMetricsF(font).horizontalAdvance(plain(event.text)) + 4, 14);
        box.moveCenter(centre + QPointF(0, event.text.starts_with('-') ? 16 : -16));
        box.moveRight(std::min(box.right(), frame.area.right() + 8));
        if (std::ranges::none_of(taken, [&box](const QRectF& other) { return other.intersects(box); })) {
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, plain(event.text));
            taken.push_back(box);
        }
    }
}

} // namespace sweepscope
