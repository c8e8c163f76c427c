#include "ui/chart/break_badges.h"

#include <QPainter>

namespace sweepscope {

std::vector<BreakBadge> placeBadges(const ChartPanel& panel, const PlotFrame& frame)
{
    std::vector<BreakBadge> badges;
    for (const Curve& curve : panel.curves) {
        const std::vector<Mark>& best = curve.front.best;
        for (std::size_t i = 1; i < best.size(); ++i) {
            if (best[i].breaks.empty()) {
                continue;
            }
            if (const auto gap = frame.clipped({frame.pixelOf(best[i - 1]), frame.pixelOf(best[i])})) {
                // A gap too short to hold it has it above, so that both marks stay in sight.
                const bool isShort = gap->length() < 3.5 * BreakBadge::radius;
                badges.push_back(
                    {&curve, &best[i], *gap,
                     gap->center() + (isShort ? 1.4 : 0) * QPointF(BreakBadge::radius, -BreakBadge::radius)});
            }
        }
    }
    return badges;
}

/// Drawn with shapes, so that it looks the same without the font.
void paintBadge(QPainter& painter, const BreakBadge& badge, const Theme& theme)
{
    // Faint dots say whose gap it is, where fronts cross.
    painter.setPen(Qt::NoPen);
    painter.setBrush(blended(theme.colourOf(badge.curve->entry.style), theme.surface, 0.6F));
    const int dots = static_cast<int>(badge.gap.length() / 6);
    for (int dot = 1; dot < dots; ++dot) {
        painter.drawEllipse(badge.gap.pointAt(static_cast<double>(dot) / dots), 0.9, 0.9);
    }
    painter.setPen(QPen(theme.surface, 1.5));
    painter.setBrush(theme.error);
    painter.drawEllipse(badge.centre, BreakBadge::radius + 0.75, BreakBadge::radius + 0.75);
    painter.setPen(QPen(theme.surface, 1.8, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(badge.centre + QPointF(0, -3.6), badge.centre + QPointF(0, 0.6));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.surface);
    painter.drawEllipse(badge.centre + QPointF(0, 3.6), 1.1, 1.1);
}

} // namespace sweepscope
