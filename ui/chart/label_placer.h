#pragma once

#include <QList>
#include <QPolygonF>
#include <QRectF>

#include <optional>
#include <vector>

namespace sweepscope {

struct Placement {
    QRectF box;
    /// Set where the box lies away from its anchor and needs a thin line to it.
    std::optional<QPointF> leaderFrom;
};

/// Finds room for labels within an area, so that none covers a line or another label, or seems to name the wrong line.
/// Lines are told apart by an owner number.
class LabelPlacer {
public:
    explicit LabelPlacer(const QRectF& area);

    void addLine(const QPolygonF& line, int owner);
    /// Keeps every label off a box.
    void reserve(const QRectF& box) { m_taken.push_back(box); }

    /// The best free box beside one of `anchors`, which come in order of preference; with `allowLeader`, also further
    /// out.
    std::optional<Placement> place(QSizeF size, const QList<QPointF>& anchors, int owner, bool allowLeader);

    /// A box in whichever corner has the fewest lines.
    QRectF placeInCorner(QSizeF size);

private:
    static constexpr int nobody = -1;
    static constexpr int several = -2;

    std::size_t cellAt(QPointF pixel) const;
    bool isForeign(QPointF pixel, int owner) const;
    /// Cells with the line of anyone but `owner`.
    int foreignCells(const QRectF& box, int owner) const;
    /// Nothing if the box will not do.
    std::optional<double> costOf(const Placement& placement, int owner) const;

    QRectF m_area;
    int m_columns;
    int m_rows;
    std::vector<int> m_owners;
    std::vector<QRectF> m_taken;
};

/// The point of `box` that a leader from `anchor` ends at.
QPointF leaderEnd(const QRectF& box, QPointF anchor);

} // namespace sweepscope
