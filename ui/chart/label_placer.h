#pragma once

#include <QList>
#include <QPolygonF>
#include <QRectF>

#include <optional>
#include <vector>

namespace sweepscope {

struct Placement {
    QRectF box;
    QPointF anchor;
};

/// Finds room for labels within an area. Labels never overlap each other, and keep off lines where they can.
class LabelPlacer {
public:
    explicit LabelPlacer(const QRectF& area);

    void avoid(const QPolygonF& line);
    void reserve(const QRectF& box) { m_taken.push_back(box); }

    /// The best free box of `size` beside one of `anchors`, which come in order of preference. A box that would
    /// cover more than `mostInk` cells of line is no good. `distance` moves the box that much further out.
    std::optional<Placement> place(QSizeF size, const QList<QPointF>& anchors, int mostInk, double distance = 0);

private:
    std::size_t cellAt(QPointF pixel) const;
    int inkUnder(const QRectF& box) const;

    QRectF m_area;
    int m_columns;
    int m_rows;
    std::vector<bool> m_inked;
    std::vector<QRectF> m_taken;
};

/// Moves sorted positions as little as needed to be `gap` apart within `low`..`high`, which must have room for all.
std::vector<double> spreadOut(std::vector<double> positions, double gap, double low, double high);

} // namespace sweepscope
