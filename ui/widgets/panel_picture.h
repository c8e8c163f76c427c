#pragma once

#include "ui/chart/panel_drawing.h"

#include <QWidget>

namespace sweepscope {

/// One panel to look at and point into, without Explore's zoom and selection.
class PanelPicture : public QWidget {
    Q_OBJECT

public:
    /// Rich text for the mark under the pointer.
    using Describer = std::function<QString(const MarkHit&)>;

    PanelPicture(const QString& accessibleName, Describer describe, QWidget* parent = nullptr);

    /// What the panel points into must outlive it here. Nothing hides the widget.
    void setPanel(std::optional<ChartPanel> panel);
    /// Rings the marks at this x.
    void setChosen(std::optional<double> x);
    /// So that plots side by side line up.
    void setCompanion(const PanelPicture* other) { m_companion = other; }

    const ChartPanel& panel() const { return m_panel; }
    PanelDrawing drawing() const;

    QSize minimumSizeHint() const override { return {260, 220}; }

Q_SIGNALS:
    void markClicked(double x);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    Describer m_describe;
    ChartPanel m_panel;
    std::optional<double> m_chosen;
    const PanelPicture* m_companion = nullptr;
    /// As it was last painted.
    std::optional<PanelDrawing> m_drawing;
};

} // namespace sweepscope
