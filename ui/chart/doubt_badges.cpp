#include "ui/chart/doubt_badges.h"

#include "core/model/finding.h"

#include <QPainter>
#include <QPolygonF>
#include <QTransform>

namespace sweepscope {

std::vector<DoubtBadge> placeDoubts(const ChartPanel& panel, const PlotFrame& frame)
{
    std::vector<DoubtBadge> badges;
    for (const bool onFront : {false, true}) {
        for (const Curve& curve : panel.curves) {
            for (const Mark& mark : onFront ? curve.front.best : curve.front.dominated) {
                if (!mark.doubts.empty() && frame.shows(frame.pixelOf(mark))) {
                    badges.push_back(
                        {mark.doubts.front(), frame.pixelOf(mark) + QPointF(0, onFront ? -10 : -8), onFront});
                }
            }
        }
    }
    return badges;
}

void paintDoubts(QPainter& painter, const std::vector<DoubtBadge>& badges, const Theme& theme)
{
    const QPolygonF triangle({{0, -1}, {1, 0.8}, {-1, 0.8}});
    for (const DoubtBadge& badge : badges) {
        const QColor colour = blended(badge.finding->severity == Severity::Error ? theme.error : theme.warning,
                                      theme.surface, badge.onFront ? 1 : 0.45F);
        const double size = (badge.onFront ? 1 : 0.7) * DoubtBadge::radius;
        // Hollow, as a series may have triangles for its markers.
        painter.setPen(QPen(colour, badge.onFront ? 1.3 : 1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(theme.surface);
        painter.drawPolygon(QTransform::fromScale(size, size).map(triangle).translated(badge.centre));
    }
}

} // namespace sweepscope
