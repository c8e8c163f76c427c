#pragma once

#include "ui/chart/panel_drawing.h"
#include "ui/widgets/chip_bar.h"
#include "ui/workspace/explore_state.h"

#include <QPixmap>
#include <QWidget>

class QToolButton;

namespace sweepscope {

/// One panel in the window: hover, selection, zoom, pan and the read-off line.
class PanelView : public QWidget {
    Q_OBJECT
public:
    PanelView(ExploreState& state, QWidget* parent);

    /// `panel` belongs to the state's current view.
    void setPanel(const ChartPanel& panel);
    const ChartPanel& panel() const { return *m_panel; }
    void setBands(PanelBands bands);
    /// Where panels scroll, the wheel zooms only with Ctrl.
    void setWheelZooms(bool zooms) { m_wheelZooms = zooms; }

    const PanelDrawing& drawing();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Gesture : std::uint8_t { Pan, BoxZoom, MoveReadOff };
    struct Drag {
        Gesture gesture = Gesture::Pan;
        QPointF start;
        QPointF now;
        PlotFrame frameAtStart;
        bool moved = false;
    };

    void followPresentation();
    void invalidate();
    void zoomTo(const Viewport& view);
    void toggleEnlarged();
    void hover(QPointF pixel);
    void click(QPointF pixel, bool addsToSelection);
    void step(int alongFront, int acrossFronts);
    bool isOnReadOffLine(QPointF pixel);
    const Curve* namedCurveAt(QPointF pixel);
    std::optional<MarkHit> markOf(const Point* point) const;

    ExploreState& m_state;
    ExploreViewPtr m_view;
    const ChartPanel* m_panel = nullptr;
    PanelBands m_bands;
    Viewport m_viewport;
    Annotations m_annotations;
    std::optional<PanelDrawing> m_drawing;
    /// The drawing, so that hover and selection repaint only their rings.
    QPixmap m_picture;
    const Mark* m_hovered = nullptr;
    std::optional<Drag> m_drag;
    bool m_wheelZooms = true;
    QToolButton* m_enlargeButton;
    QToolButton* m_resetButton;
    ChipBar* m_caveats;
};

} // namespace sweepscope
