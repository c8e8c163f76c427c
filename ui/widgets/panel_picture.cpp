#include "ui/widgets/panel_picture.h"

#include "ui/qt_text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace sweepscope {

PanelPicture::PanelPicture(const QString& accessibleName, Describer describe, QWidget* parent)
    : QWidget(parent), m_describe(std::move(describe))
{
    setAccessibleName(accessibleName);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PanelPicture::setPanel(std::optional<ChartPanel> panel)
{
    m_drawing.reset();
    setVisible(panel.has_value());
    m_panel = std::move(panel).value_or(ChartPanel());
    setAccessibleDescription(plain(m_panel.words.title));
    update();
}

void PanelPicture::setChosen(std::optional<double> x)
{
    m_chosen = x;
    update();
}

PanelDrawing PanelPicture::drawing() const
{
    PanelBands bands = PanelBands::neededBy(m_panel, width(), 0.25 * height());
    if (m_companion != nullptr && m_companion->isVisible()) {
        bands.growTo(PanelBands::neededBy(m_companion->m_panel, m_companion->width(), 0.25 * height()));
    }
    return {m_panel, m_panel.fitted, rect(), bands, {}};
}

void PanelPicture::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    const PanelDrawing& shown = m_drawing.emplace(drawing());
    shown.paint(painter, theme);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.text, 2));
    for (const Curve& curve : m_panel.curves) {
        for (const Mark& mark : curve.front.best) {
            if (mark.x == m_chosen) {
                painter.drawEllipse(shown.frame().pixelOf(mark), 9, 9);
            }
        }
    }
}

void PanelPicture::mouseMoveEvent(QMouseEvent* event)
{
    const auto hit = m_drawing ? m_drawing->markAt(event->position()) : std::nullopt;
    QToolTip::showText(event->globalPosition().toPoint(), hit ? m_describe(*hit) : QString(), this);
}

void PanelPicture::mousePressEvent(QMouseEvent* event)
{
    const auto hit = drawing().markAt(event->position());
    if (hit && event->button() == Qt::LeftButton) {
        Q_EMIT markClicked(hit->mark->x);
    }
}

} // namespace sweepscope
