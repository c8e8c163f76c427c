#include "ui/widgets/tile_row.h"

#include "core/support/text.h"
#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QEvent>
#include <QFontMetrics>
#include <QFontMetricsF>
#include <QHelpEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QToolTip>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

std::string sentenceOf(const Tile& tile)
{
    return fmt::format("{}: {}{}{}.", tile.label, tile.value, tile.note.empty() ? "" : ", ", tile.note);
}

} // namespace

TileRow::TileRow(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void TileRow::setTiles(std::vector<Tile> tiles)
{
    m_tiles = std::move(tiles);
    std::vector<std::string> sentences;
    std::ranges::transform(m_tiles, std::back_inserter(sentences), sentenceOf);
    setAccessibleDescription(plain(join(sentences, " ")));
    setVisible(!m_tiles.empty());
    update();
}

QSize TileRow::sizeHint() const
{
    return {0, QFontMetrics(textFont(TextSize::Large)).height() + fontMetrics().height() + 12};
}

bool TileRow::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip && !m_tiles.empty()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto index =
            static_cast<std::size_t>(std::max(help->x(), 0)) * m_tiles.size() / static_cast<std::size_t>(width() + 1);
        QToolTip::showText(help->globalPos(), tooltip(sentenceOf(m_tiles.at(std::min(index, m_tiles.size() - 1)))),
                           this);
        return true;
    }
    return QWidget::event(event);
}

void TileRow::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto write = [&painter](const std::string& text, const QRectF& box, Qt::Alignment where, const QFont& font,
                                  const QColor& colour) {
        painter.setFont(font);
        painter.setPen(colour);
        const QString fitted = QFontMetricsF(font).elidedText(plain(text), Qt::ElideRight, box.width());
        painter.drawText(box, static_cast<int>(where), fitted);
        return QFontMetricsF(font).horizontalAdvance(fitted);
    };
    const double stride = (width() + gridUnit) / std::max(static_cast<double>(m_tiles.size()), 1.0);
    QRectF box(0, 0, stride - gridUnit, height());
    for (const Tile& tile : m_tiles) {
        const QColor colour = theme.colourOf(tile.tone);
        painter.setPen(Qt::NoPen);
        painter.setBrush(tile.tone == Tone::Plain ? theme.window : blended(colour, theme.surface, 0.1F));
        painter.drawRoundedRect(box, 6, 6);
        const QRectF inner = box.adjusted(10, 5, -6, -6);
        const double used = write(tile.value, inner, Qt::AlignTop, textFont(TextSize::Large, QFont::DemiBold), colour);
        const QRectF beside = inner.adjusted(used + 6, 0, 0, -fontMetrics().height() - 2);
        // Half a note says nothing, and the tooltip has all of it.
        if (QFontMetricsF(textFont(TextSize::Small)).horizontalAdvance(plain(tile.note)) <= beside.width() ||
            tile.tone != Tone::Plain) {
            write(tile.note, beside, Qt::AlignBottom, textFont(TextSize::Small),
                  tile.tone == Tone::Plain ? theme.mutedText : colour);
        }
        write(tile.label, inner, Qt::AlignBottom, textFont(TextSize::Small), theme.mutedText);
        box.translate(stride, 0);
    }
}

} // namespace sweepscope
