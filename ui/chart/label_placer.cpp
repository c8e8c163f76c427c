#include "ui/chart/label_placer.h"

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sweepscope {
namespace {

constexpr double cellSize = 3;

int cellsAcross(double length)
{
    return std::max(1, static_cast<int>(std::ceil(length / cellSize)));
}

} // namespace

LabelPlacer::LabelPlacer(const QRectF& area)
    : m_area(area),
      m_columns(cellsAcross(area.width())),
      m_rows(cellsAcross(area.height())),
      m_inked(static_cast<std::size_t>(m_columns) * static_cast<std::size_t>(m_rows))
{
}

std::size_t LabelPlacer::cellAt(QPointF pixel) const
{
    const QPointF cell = (pixel - m_area.topLeft()) / cellSize;
    const auto column = static_cast<std::size_t>(std::clamp(cell.x(), 0.0, m_columns - 1.0));
    const auto row = static_cast<std::size_t>(std::clamp(cell.y(), 0.0, m_rows - 1.0));
    return row * static_cast<std::size_t>(m_columns) + column;
}

void LabelPlacer::avoid(const QPolygonF& line)
{
    for (qsizetype i = 0; i < line.size(); ++i) {
        const QLineF segment(line[std::max<qsizetype>(i - 1, 0)], line[i]);
        const int steps = cellsAcross(segment.length());
        for (int step = 0; step <= steps; ++step) {
            m_inked[cellAt(segment.pointAt(static_cast<double>(step) / steps))] = true;
        }
    }
}

int LabelPlacer::inkUnder(const QRectF& box) const
{
    int ink = 0;
    for (int row = 0; row < cellsAcross(box.height()); ++row) {
        for (int column = 0; column < cellsAcross(box.width()); ++column) {
            ink += m_inked[cellAt(box.topLeft() + cellSize * QPointF(column + 0.5, row + 0.5))] ? 1 : 0;
        }
    }
    return ink;
}

std::optional<Placement> LabelPlacer::place(QSizeF size, const QList<QPointF>& anchors, int mostInk, double distance)
{
    const double across = 5 + distance;
    const double slant = 2 + 0.7 * distance;
    const double w = size.width();
    const double h = size.height();
    const QList<QPointF> offsets{{across, -h / 2},      {slant, -h - slant}, {-w / 2, -h - across},
                                 {-w - across, -h / 2}, {slant, slant},      {-w - slant, -h - slant},
                                 {-w / 2, across},      {-w - slant, slant}};
    std::optional<Placement> best;
    double lowestCost = std::numeric_limits<double>::infinity();
    for (qsizetype anchor = 0; anchor < anchors.size(); ++anchor) {
        for (qsizetype offset = 0; offset < offsets.size(); ++offset) {
            const QRectF box(anchors[anchor] + offsets[offset], size);
            const auto touchesBox = [&box](const QRectF& other) { return other.intersects(box); };
            if (!m_area.contains(box) || std::ranges::any_of(m_taken, touchesBox)) {
                continue;
            }
            const int ink = inkUnder(box);
            const double cost = ink + 1.5 * static_cast<double>(anchor) + 0.1 * static_cast<double>(offset);
            if (ink <= mostInk && cost < lowestCost) {
                lowestCost = cost;
                best = {box, anchors[anchor]};
            }
        }
    }
    if (best) {
        reserve(best->box);
    }
    return best;
}

std::vector<double> spreadOut(std::vector<double> positions, double gap, double low, double high)
{
    for (double& position : positions) {
        position = std::max(position, low);
        low = position + gap;
    }
    for (std::size_t i = positions.size(); i-- > 0;) {
        positions[i] = std::min(positions[i], high);
        high = positions[i] - gap;
    }
    return positions;
}

} // namespace sweepscope
