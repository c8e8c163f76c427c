#pragma once

#include "core/analysis/view.h"
#include "core/render/plot/chart.h"
#include "ui/chart/panel_drawing.h"
#include "ui/widgets/chip_bar.h"

#include <QWidget>

#include <functional>

namespace sweepscope {

/// One panel to look at and point into, without Explore's zoom.
class PanelPicture : public QWidget {
    Q_OBJECT

public:
    /// Rich text for the mark under the pointer.
    using Describer = std::function<QString(const MarkHit&)>;

    PanelPicture(const QString& accessibleName, Describer describe);

    /// What the panel points into must outlive it here. Nothing hides the widget.
    void setPanel(std::optional<ChartPanel> panel, const Annotations& annotations = {});
    /// Rings the marks that pass; it may be null.
    void setChosen(std::function<bool(const Mark&)> isChosen);
    /// So that plots side by side line up.
    void setCompanion(const PanelPicture* other) { m_companion = other; }

    const ChartPanel& panel() const { return m_panel; }
    PanelDrawing drawing() const;
    QSize minimumSizeHint() const override { return {240, 170}; }

Q_SIGNALS:
    void markClicked(const sweepscope::Mark& mark);
    /// By a click anywhere, or Enter.
    void activated();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Describer m_describe;
    ChartPanel m_panel;
    Annotations m_annotations;
    std::function<bool(const Mark&)> m_isChosen;
    const PanelPicture* m_companion = nullptr;
    ChipBar* m_caveats;
    /// As it was last painted.
    std::optional<PanelDrawing> m_drawing;
};

} // namespace sweepscope
