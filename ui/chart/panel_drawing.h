#pragma once

#include "ui/chart/bar_layout.h"
#include "ui/chart/doubt_badges.h"
#include "ui/chart/panel_labels.h"

class QPainter;

namespace sweepscope {

/// Room for text above and below a panel's plot. The panels of a row share one, so that their plots line up.
struct PanelBands {
    double title = 0;
    double caveats = 0;
    /// The window lays chips over that band, where a picture spells the caveats out.
    bool hasChips = false;

    static PanelBands neededBy(const ChartPanel& panel, double width, bool hasChips);
    void growTo(const PanelBands& other);
    bool operator==(const PanelBands&) const = default;
};

struct MarkHit {
    const Curve* curve = nullptr;
    const Mark* mark = nullptr;
    bool onFront = false;
};

/// One panel laid out in a rectangle. The window and every export paint through it. The panel must outlive it.
class PanelDrawing {
public:
    PanelDrawing(const ChartPanel& panel, const Viewport& view, const QRectF& bounds, PanelBands bands,
                 const Annotations& annotations);

    void paint(QPainter& painter, const Theme& theme) const;

    const PlotFrame& frame() const { return m_frame; }
    const std::vector<PlacedLabel>& labels() const { return m_labels; }
    const std::vector<BreakBadge>& badges() const { return m_badges; }
    const std::vector<DoubtBadge>& doubts() const { return m_doubts; }
    QRectF caveatArea() const;
    BarLayout bars() const;
    /// Each with its arrow; the second says whether the view is zoomed.
    QString yTitle() const;
    QString xTitle() const;
    /// "better ↗"; empty where the panel holds no Pareto fronts.
    QString betterCorner() const;
    /// The nearest mark within reach of the pointer.
    std::optional<MarkHit> markAt(QPointF pixel) const;
    /// The mark after the break whose badge or label is there; else null.
    const Mark* breakAt(QPointF pixel) const;
    /// The finding on results whose badge is there; else null.
    const Finding* doubtAt(QPointF pixel) const;
    /// Where the read-off line is, if it is in view.
    std::optional<double> readOffPixel() const;

private:
    void paintText(QPainter& painter, const Theme& theme) const;
    void paintMarks(QPainter& painter, const Curve& curve, bool onFront, const Theme& theme) const;
    void paintReadOffLine(QPainter& painter, const Theme& theme) const;
    void paintLabels(QPainter& painter, const Theme& theme) const;

    const ChartPanel& m_panel;
    QRectF m_bounds;
    QRectF m_content;
    PanelBands m_bands;
    std::optional<double> m_readOffAt;
    PlotFrame m_frame;
    std::vector<PlacedLabel> m_labels;
    std::vector<BreakBadge> m_badges;
    std::vector<DoubtBadge> m_doubts;
};

} // namespace sweepscope
