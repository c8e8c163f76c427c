#include "ui/chart/label_placer.h"

#include <QLineF>

#include <algorithm>
#include <array>
#include <cmath>

namespace sweepscope {
namespace {

constexpr double cellSize = 3;
/// About a long leader across one other line. No label is better than one that misleads.
constexpr double worstAcceptableCost = 17;

int cellsAcross(double length)
{
    return std::max(1, static_cast<int>(std::ceil(length / cellSize)));
}

template <class Visit>
void walk(const QLineF& line, Visit visit)
{
    const int steps = cellsAcross(line.length());
    for (int step = 0; step <= steps; ++step) {
        visit(line.pointAt(static_cast<double>(step) / steps));
    }
}

/// Eight boxes around `anchor`, the most natural first.
std::array<QRectF, 8> boxesAround(QPointF anchor, QSizeF size, double distance)
{
    const double across = 6 + distance;
    const double slant = 4 + 0.7 * distance;
    const double w = size.width();
    const double h = size.height();
    const auto at = [&](double x, double y) { return QRectF(anchor + QPointF(x, y), size); };
    return {at(across, -h / 2), at(slant, -h - slant),      at(-w / 2, -h - across), at(-w - across, -h / 2),
            at(slant, slant),   at(-w - slant, -h - slant), at(-w / 2, across),      at(-w - slant, slant)};
}

} // namespace

QPointF leaderEnd(const QRectF& box, QPointF anchor)
{
    return {std::clamp(anchor.x(), box.left(), box.right()), std::clamp(anchor.y(), box.top() + 2, box.bottom() - 2)};
}

LabelPlacer::LabelPlacer(const QRectF& area)
    : m_area(area),
      m_columns(cellsAcross(area.width())),
      m_rows(cellsAcross(area.height())),
      m_owners(static_cast<std::size_t>(m_columns) * static_cast<std::size_t>(m_rows), nobody)
{
}

std::size_t LabelPlacer::cellAt(QPointF pixel) const
{
    const QPointF cell = (pixel - m_area.topLeft()) / cellSize;
    const auto column = static_cast<std::size_t>(std::clamp(cell.x(), 0.0, m_columns - 1.0));
    const auto row = static_cast<std::size_t>(std::clamp(cell.y(), 0.0, m_rows - 1.0));
    return row * static_cast<std::size_t>(m_columns) + column;
}

void LabelPlacer::addLine(const QPolygonF& line, int owner)
{
    for (qsizetype i = 1; i < line.size(); ++i) {
        walk({line[i - 1], line[i]},
             [&](QPointF pixel) { m_owners[cellAt(pixel)] = isForeign(pixel, owner) ? several : owner; });
    }
}

bool LabelPlacer::isForeign(QPointF pixel, int owner) const
{
    const int found = m_owners[cellAt(pixel)];
    return found != nobody && found != owner;
}

int LabelPlacer::foreignCells(const QRectF& box, int owner) const
{
    int count = 0;
    for (int row = 0; row < cellsAcross(box.height()); ++row) {
        for (int column = 0; column < cellsAcross(box.width()); ++column) {
            count += isForeign(box.topLeft() + cellSize * QPointF(column + 0.5, row + 0.5), owner) ? 1 : 0;
        }
    }
    return count;
}

std::optional<double> LabelPlacer::costOf(const Placement& placement, int owner) const
{
    const QRectF& box = placement.box;
    const auto touches = [&box](const QRectF& other) { return other.intersects(box); };
    if (!m_area.contains(box) || std::ranges::any_of(m_taken, touches) ||
        foreignCells(box.adjusted(0, 1, 0, -1), nobody) > 0) {
        return std::nullopt;
    }
    // A label is read as that of whatever line it touches.
    const int neighbours = foreignCells(box.adjusted(-5, -5, 5, 5), owner);
    if (!placement.leaderFrom) {
        return neighbours;
    }
    const QLineF leader(*placement.leaderFrom, leaderEnd(box, *placement.leaderFrom));
    int crossings = 0;
    bool crossesLabel = false;
    walk(leader, [&](QPointF pixel) {
        crossings += isForeign(pixel, owner) ? 1 : 0;
        crossesLabel =
            crossesLabel || std::ranges::any_of(m_taken, [pixel](const QRectF& b) { return b.contains(pixel); });
    });
    if (crossesLabel || neighbours > 0) {
        return std::nullopt;
    }
    return 3 + leader.length() / 10 + 2.5 * crossings;
}

std::optional<Placement> LabelPlacer::place(QSizeF size, const QList<QPointF>& anchors, int owner, bool allowLeader)
{
    const auto distances = allowLeader ? std::vector<double>{0, 10, 22, 36, 52, 72, 96} : std::vector<double>{0};
    std::optional<Placement> best;
    double lowestCost = worstAcceptableCost;
    double rank = 0;
    for (const QPointF anchor : anchors) {
        // Where lines meet, even a leader cannot say which is meant.
        const double anchorCost = rank + 2.0 * foreignCells({anchor - QPointF(4.5, 4.5), QSizeF(9, 9)}, owner);
        rank = std::min(rank + 1.5, 3.0);
        for (const double distance : distances) {
            if (anchorCost + distance / 10 >= lowestCost) {
                break;
            }
            for (const QRectF& box : boxesAround(anchor, size, distance)) {
                const Placement candidate{box, distance > 0 ? std::optional(anchor) : std::nullopt};
                if (const auto cost = costOf(candidate, owner); cost && anchorCost + *cost < lowestCost) {
                    lowestCost = anchorCost + *cost;
                    best = candidate;
                }
            }
        }
    }
    if (!best) {
        return std::nullopt;
    }
    m_taken.push_back(best->box);
    if (const auto from = best->leaderFrom) {
        addLine(QPolygonF({*from, leaderEnd(best->box, *from)}), owner);
    }
    return best;
}

QRectF LabelPlacer::placeInCorner(QSizeF size)
{
    const QRectF corners = m_area.adjusted(4, 6, -size.width() - 4, -size.height() - 2);
    const std::array boxes{QRectF(corners.topRight(), size), QRectF(corners.topLeft(), size),
                           QRectF(corners.bottomLeft(), size), QRectF(corners.bottomRight(), size)};
    return m_taken.emplace_back(
        std::ranges::min(boxes, {}, [this](const QRectF& box) { return foreignCells(box, nobody); }));
}

} // namespace sweepscope
