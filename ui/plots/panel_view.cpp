#include "ui/plots/panel_view.h"

#include "core/support/lists.h"
#include "ui/plots/chart_html.h"
#include "ui/qt_text.h"
#include "ui/theme/icons.h"

#include <QEvent>
#include <QHelpEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QToolButton>
#include <QToolTip>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace sweepscope {
namespace {

constexpr double zoomStep = 1.25;
constexpr int buttonSize = 22;

QToolButton* makePanelButton(QWidget* parent, const QString& name)
{
    auto* button = new QToolButton(parent);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setFixedSize(buttonSize, buttonSize);
    button->setAccessibleName(name);
    return button;
}

/// To about the precision of a pixel, so that the line rests on numbers that can be quoted.
double roundedToPixel(const PlotFrame& frame, double pixelX)
{
    const double value = frame.xValueAt(pixelX);
    const double power = std::floor(std::log10(2 * (frame.xValueAt(pixelX + 1) - value)));
    const double scale = std::pow(10.0, std::abs(power));
    return power < 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

} // namespace

PanelView::PanelView(ExploreState& state, QWidget* parent)
    : QWidget(parent),
      m_state(state),
      m_enlargeButton(makePanelButton(this, "Enlarge panel")),
      m_resetButton(makePanelButton(this, "Reset zoom")),
      m_caveats(new ChipBar("Caveats of the panel", 1, this))
{
    m_resetButton->setIcon(glyphIcon(Glyph::Fit));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    m_enlargeButton->setToolTip("Enlarge this panel, or show all again (Enter)");
    m_resetButton->setToolTip("Reset zoom (0)");
    connect(m_enlargeButton, &QToolButton::clicked, this, &PanelView::toggleEnlarged);
    connect(m_resetButton, &QToolButton::clicked, this, [this] { zoomTo(m_panel->fitted); });
    connect(&state, &ExploreState::presentationChanged, this, &PanelView::followPresentation);
    connect(&state, &ExploreState::selectionChanged, this, qOverload<>(&QWidget::update));
}

void PanelView::setPanel(const ChartPanel& panel)
{
    if (m_panel == &panel) {
        return;
    }
    invalidate();
    m_view = m_state.view();
    m_panel = &panel;
    m_hovered = nullptr;
    m_drag.reset();
    m_caveats->setCaveats(panel.caveats);
    setAccessibleName(plain("Chart: " + title(panel.key)));
    setAccessibleDescription(plain(labelWithUnit(panel.axes.y) + " against " + labelWithUnit(panel.axes.x) + ", " +
                                   counted(panel.curves.size(), "front") + ". Arrow keys step through the points."));
    followPresentation();
}

void PanelView::setBands(PanelBands bands)
{
    if (std::exchange(m_bands, bands) != bands) {
        invalidate();
    }
}

void PanelView::followPresentation()
{
    const Presentation& presentation = m_state.presentation();
    const Viewport viewport = presentation.viewOf(*m_panel);
    const Annotations annotations = presentation.annotationsOf(*m_panel, m_view->chart);
    if (viewport != m_viewport || annotations != m_annotations) {
        m_viewport = viewport;
        m_annotations = annotations;
        invalidate();
    }
    m_enlargeButton->setIcon(glyphIcon(presentation.enlarged == m_panel->key ? Glyph::Shrink : Glyph::Enlarge));
    m_enlargeButton->setVisible(m_view->chart.panels.size() > 1);
    m_resetButton->setVisible(viewport != m_panel->fitted);
}

void PanelView::invalidate()
{
    m_drawing.reset();
    m_picture = {};
    update();
}

const PanelDrawing& PanelView::drawing()
{
    if (!m_drawing) {
        m_drawing.emplace(*m_panel, m_viewport, rect(), m_bands, m_annotations);
    }
    return *m_drawing;
}

bool PanelView::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_panel) {
        invalidate();
        followPresentation();
    } else if (event->type() == QEvent::Leave) {
        m_hovered = nullptr;
        update();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const Mark* broken = drawing().breakAt(help->pos())) {
            QToolTip::showText(help->globalPos(), findingsTooltip(broken->breaks), this);
        } else if (const Finding* doubt = drawing().doubtAt(help->pos())) {
            QToolTip::showText(help->globalPos(), findingsTooltip({doubt}), this);
        }
        return true;
    }
    return QWidget::event(event);
}

void PanelView::resizeEvent(QResizeEvent* /*event*/)
{
    m_enlargeButton->move(width() - buttonSize - 6, 6);
    m_resetButton->move(width() - 2 * buttonSize - 8, 6);
    m_caveats->layAlongBottom();
    invalidate();
}

std::optional<MarkHit> PanelView::markOf(const Point* point) const
{
    const auto holdsSelection = [point](const Mark& mark) { return isAmong(point, mark.repeats); };
    if (!point) {
        return std::nullopt;
    }
    for (const Curve& curve : m_panel->curves) {
        for (const auto* marks : {&curve.front.best, &curve.front.dominated}) {
            if (const auto found = std::ranges::find_if(*marks, holdsSelection); found != marks->end()) {
                return MarkHit{&curve, &*found, marks == &curve.front.best};
            }
        }
    }
    return std::nullopt;
}

void PanelView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    if (m_picture.isNull() || m_picture.devicePixelRatio() != devicePixelRatio()) {
        m_picture = QPixmap(size() * devicePixelRatio());
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_picture.fill(theme.window);
        QPainter picturePainter(&m_picture);
        drawing().paint(picturePainter, theme);
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    painter.setRenderHint(QPainter::Antialiasing);

    const auto ring = [&](const Mark* mark, const QPen& pen) {
        if (mark && drawing().frame().shows(drawing().frame().pixelOf(*mark))) {
            painter.setPen(pen);
            painter.drawEllipse(drawing().frame().pixelOf(*mark), 7, 7);
        }
    };
    ring(m_hovered, QPen(theme.mutedText, 1.2));
    for (const Point* point : m_state.selection()) {
        ring(markOf(point).value_or(MarkHit()).mark, QPen(theme.text, 2));
    }
    painter.setPen(QPen(theme.accent, 1));
    if (hasFocus()) {
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }
    if (m_drag && m_drag->gesture == Gesture::BoxZoom) {
        painter.drawRect(QRectF(m_drag->start, m_drag->now));
    }
}

void PanelView::zoomTo(const Viewport& view)
{
    m_state.editPresentation([&](Presentation& presentation) {
        if (view == m_panel->fitted) {
            presentation.zoom.erase(m_panel->key);
        } else {
            presentation.zoom[m_panel->key] = {m_panel->axes, view};
        }
    });
}

void PanelView::toggleEnlarged()
{
    if (m_view->chart.panels.size() > 1) {
        m_state.workspace().editView([key = m_panel->key](WindowView& view) {
            view.presentation.enlarged = view.presentation.enlarged == key ? std::nullopt : std::optional(key);
        });
    }
}

bool PanelView::isOnReadOffLine(QPointF pixel)
{
    const auto x = drawing().readOffPixel();
    return x && std::abs(*x - pixel.x()) <= 5 && pixel.y() >= drawing().frame().area.top();
}

const Curve* PanelView::namedCurveAt(QPointF pixel)
{
    for (const PlacedLabel& label : drawing().labels()) {
        if (label.kind != PlacedLabel::Kind::Load && label.placement.box.contains(pixel)) {
            return label.curve;
        }
    }
    return nullptr;
}

void PanelView::hover(QPointF pixel)
{
    const bool onName =
        drawing().breakAt(pixel) != nullptr || drawing().doubtAt(pixel) != nullptr || namedCurveAt(pixel) != nullptr;
    const auto hit = onName ? std::nullopt : drawing().markAt(pixel);
    const Mark* mark = hit ? hit->mark : nullptr;
    if (std::exchange(m_hovered, mark) != mark) {
        QToolTip::showText(mapToGlobal(pixel).toPoint(), hit ? markTooltip(*hit, m_panel->axes) : QString(), this);
        update();
    }
    if (isOnReadOffLine(pixel)) {
        setCursor(Qt::SplitHCursor);
    } else {
        setCursor(hit || onName ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
}

void PanelView::click(QPointF pixel, bool addsToSelection)
{
    if (const Mark* broken = drawing().breakAt(pixel)) {
        Q_EMIT m_state.workspace().findingRequested(broken->breaks.front()->curve, broken->breaks.front());
    } else if (const Finding* doubt = drawing().doubtAt(pixel)) {
        Q_EMIT m_state.workspace().findingRequested(nullptr, doubt);
    } else if (const Curve* named = namedCurveAt(pixel)) {
        m_state.toggleFocus(named->entry.focus);
    } else if (const auto hit = drawing().markAt(pixel); hit && addsToSelection) {
        m_state.toggleSelected(&hit->mark->point());
    } else if (!addsToSelection) {
        m_state.select(hit ? PointList{&hit->mark->point()} : PointList());
    }
}

void PanelView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || m_panel->curves.empty()) {
        return;
    }
    Gesture gesture = event->modifiers().testFlag(Qt::ShiftModifier) ? Gesture::BoxZoom : Gesture::Pan;
    if (gesture == Gesture::Pan && isOnReadOffLine(event->position())) {
        gesture = Gesture::MoveReadOff;
    }
    m_drag = Drag{gesture, event->position(), event->position(), drawing().frame()};
}

void PanelView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag) {
        hover(event->position());
        return;
    }
    Drag& drag = *m_drag;
    drag.now = event->position();
    const bool isLongEnough = (drag.now - drag.start).manhattanLength() > 4;
    drag.moved = drag.moved || isLongEnough || drag.gesture == Gesture::MoveReadOff;
    const PlotFrame& frame = drag.frameAtStart;
    if (drag.gesture == Gesture::MoveReadOff) {
        const double x = roundedToPixel(frame, std::clamp(drag.now.x(), frame.area.left() + 1, frame.area.right() - 1));
        m_state.editPresentation(
            [x](Presentation& presentation) { presentation.annotations.readOffAt = std::max(x, 0.0); });
    } else if (drag.gesture == Gesture::Pan && drag.moved) {
        zoomTo(frame.viewOf(frame.area.translated(drag.start - drag.now)));
    }
    update();
}

void PanelView::mouseReleaseEvent(QMouseEvent* event)
{
    const auto drag = event->button() == Qt::LeftButton ? std::exchange(m_drag, std::nullopt) : std::nullopt;
    if (drag && !drag->moved) {
        click(drag->start, event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier));
    } else if (drag && drag->gesture == Gesture::BoxZoom) {
        zoomTo(drag->frameAtStart.viewOf(QRectF(drag->start, drag->now).normalized()));
    }
    update();
}

void PanelView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    if (m_viewport != m_panel->fitted) {
        zoomTo(m_panel->fitted);
    } else {
        toggleEnlarged();
    }
}

void PanelView::wheelEvent(QWheelEvent* event)
{
    const bool zooms = m_wheelZooms || event->modifiers().testFlag(Qt::ControlModifier);
    event->setAccepted(zooms);
    if (zooms && !m_panel->curves.empty()) {
        zoomTo(drawing().frame().zoomed(event->position(), std::pow(zoomStep, event->angleDelta().y() / 120.0)));
    }
}

void PanelView::step(int alongFront, int acrossFronts)
{
    const std::vector<Curve>& curves = m_panel->curves;
    std::ptrdiff_t curve = 0;
    std::ptrdiff_t mark = 0;
    if (const auto current = markOf(m_state.selected()); current && current->onFront) {
        curve = (current->curve - curves.data() + acrossFronts + std::ssize(curves)) % std::ssize(curves);
        mark = current->mark - current->curve->front.best.data() + alongFront;
    }
    const std::vector<Mark>& best = curves.at(static_cast<std::size_t>(curve)).front.best;
    if (!best.empty()) {
        m_state.select(
            {&best.at(static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(mark, 0, std::ssize(best) - 1))).point()});
    }
}

void PanelView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const PlotFrame frame = drawing().frame();
    const std::map<int, QPoint> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const bool isArrow = arrows.contains(key) && !m_panel->curves.empty();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        toggleEnlarged();
    } else if (isArrow && event->modifiers().testFlag(Qt::ShiftModifier)) {
        zoomTo(frame.viewOf(frame.area.translated(30 * arrows.at(key))));
    } else if (isArrow) {
        step(arrows.at(key).x(), arrows.at(key).y());
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomTo(frame.zoomed(frame.area.center(), key == Qt::Key_Minus ? 1 / zoomStep : zoomStep));
    } else if (key == Qt::Key_0) {
        zoomTo(m_panel->fitted);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace sweepscope
