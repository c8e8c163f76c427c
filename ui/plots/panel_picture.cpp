#include "ui/plots/panel_picture.h"

#include "ui/qt_text.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QToolTip>

#include <span>

namespace sweepscope {

PanelPicture::PanelPicture(const QString& accessibleName, Describer describe)
    : m_describe(std::move(describe)), m_caveats(new ChipBar("Caveats of the panel", 1, this))
{
    setAccessibleName(accessibleName);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PanelPicture::setPanel(std::optional<ChartPanel> panel, const Annotations& annotations)
{
    m_drawing.reset();
    setVisible(panel.has_value());
    m_panel = std::move(panel).value_or(ChartPanel());
    m_annotations = annotations;
    m_caveats->setCaveats(m_panel.caveats);
    setAccessibleDescription(plain(m_panel.words.title.empty() ? title(m_panel.key) : m_panel.words.title));
    update();
}

void PanelPicture::setChosen(std::function<bool(const Mark&)> isChosen)
{
    m_isChosen = std::move(isChosen);
    update();
}

PanelDrawing PanelPicture::drawing() const
{
    PanelBands bands = PanelBands::neededBy(m_panel, width(), true);
    if (m_companion != nullptr && m_companion->isVisible()) {
        bands.growTo(PanelBands::neededBy(m_companion->m_panel, m_companion->width(), true));
    }
    return {m_panel, m_panel.fitted, rect(), bands, m_annotations};
}

void PanelPicture::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    const PanelDrawing& shown = m_drawing.emplace(drawing());
    shown.paint(painter, theme);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.text, 2));
    for (const Curve& curve : m_isChosen ? m_panel.curves : std::span<const Curve>()) {
        for (const auto* marks : {&curve.front.best, &curve.front.dominated}) {
            for (const Mark& mark : *marks) {
                if (const QPointF centre = shown.frame().pixelOf(mark);
                    m_isChosen(mark) && shown.frame().shows(centre)) {
                    painter.drawEllipse(centre, 8, 8);
                }
            }
        }
    }
    if (hasFocus()) {
        painter.setPen(theme.accent);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }
}

void PanelPicture::resizeEvent(QResizeEvent* /*event*/)
{
    m_caveats->layAlongBottom();
}

void PanelPicture::mouseMoveEvent(QMouseEvent* event)
{
    const auto hit = m_drawing ? m_drawing->markAt(event->position()) : std::nullopt;
    const Mark* broken = m_drawing ? m_drawing->breakAt(event->position()) : nullptr;
    const QString text = hit ? m_describe(*hit) : QString();
    QToolTip::showText(event->globalPosition().toPoint(), broken ? tooltip(broken->breaks.front()->message) : text,
                       this);
}

void PanelPicture::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (const auto hit = drawing().markAt(event->position())) {
        // A copy, as the receiver may give this another panel.
        Q_EMIT markClicked(Mark(*hit->mark));
    }
    Q_EMIT activated();
}

void PanelPicture::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space) {
        Q_EMIT activated();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace sweepscope
