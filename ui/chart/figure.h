#pragma once

#include "ui/chart/panel_drawing.h"
#include "ui/chart/text_block.h"

class QPainter;

namespace sweepscope {

/// A whole chart laid out as one picture that stands alone: title, legend, panels and every caveat.
/// The chart must outlive it.
class Figure {
public:
    Figure(const Chart& chart, const Presentation& presentation, const Theme& theme, std::optional<int> width = {});

    QSize size() const { return m_size; }
    QString title() const;
    void paint(QPainter& painter) const;

private:
    struct LegendItem {
        SeriesStyle style;
        QString name;
        QRectF box;
    };

    /// Each starts at `top` and returns where it ends.
    double layOutLegend(const std::vector<const ChartPanel*>& panels, double top);
    double layOutPanels(const std::vector<const ChartPanel*>& panels, const Presentation& presentation, double top);
    double contentWidth() const;

    const Chart& m_chart;
    const Theme& m_theme;
    int m_columns;
    QSize m_size;
    std::vector<std::pair<TextBlock, QPointF>> m_texts;
    std::vector<LegendItem> m_legend;
    std::vector<PanelDrawing> m_panels;
};

} // namespace sweepscope
