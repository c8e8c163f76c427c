#include "ui/widgets/card.h"

#include "ui/widgets/controls.h"

#include <QPaintEvent>
#include <QPainter>
#include <QVBoxLayout>

#include <algorithm>

namespace sweepscope {

Card::Card(const QString& caption, int margin) : m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins(margin, std::min(margin, gridUnit), margin, std::min(margin, gridUnit));
    m_column->setSpacing(gridUnit / 2);
    if (!caption.isEmpty()) {
        m_column->addWidget(makeCaption(caption));
    }
}

void Card::setTone(Tone tone)
{
    m_tone = tone;
    update();
}

void Card::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    const QRectF outline = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.border);
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(outline, 6, 6);
    if (m_tone != Tone::Plain) {
        painter.setClipRect(0, 0, 4, height());
        painter.setPen(theme.colourOf(m_tone));
        painter.setBrush(theme.colourOf(m_tone));
        painter.drawRoundedRect(outline, 6, 6);
    }
}

} // namespace sweepscope
