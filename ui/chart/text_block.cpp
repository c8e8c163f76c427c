#include "ui/chart/text_block.h"

#include "ui/qt_text.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>

namespace sweepscope {
namespace {

double lineHeight(const QFont& font)
{
    return std::ceil(font.pixelSize() * 1.35);
}

} // namespace

void TextBlock::addParagraph(const QString& text, const QColor& colour)
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(text, m_font);
    layout.setTextOption(option);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(m_width);
        m_lines.emplace_back(text.mid(line.textStart(), line.textLength()).trimmed(), colour);
    }
    layout.endLayout();
}

double TextBlock::height() const
{
    return static_cast<double>(m_lines.size()) * lineHeight(m_font);
}

void TextBlock::paint(QPainter& painter, QPointF topLeft) const
{
    painter.setFont(m_font);
    QPointF baseline = topLeft + QPointF(0, QFontMetricsF(m_font).ascent());
    for (const auto& [text, colour] : m_lines) {
        painter.setPen(colour);
        painter.drawText(baseline, text);
        baseline.ry() += lineHeight(m_font);
    }
}

TextBlock caveatBlock(const std::vector<Caveat>& caveats, int fontPixels, QSizeF room, const Theme& theme)
{
    for (std::size_t shown = caveats.size();; --shown) {
        TextBlock block(chartFont(fontPixels), room.width());
        for (std::size_t i = 0; i < shown; ++i) {
            block.addParagraph(plain(caveats[i].text), caveats[i].isWarning ? theme.warning : theme.mutedText);
        }
        if (shown < caveats.size()) {
            const bool hidesWarning = caveats[shown].isWarning;
            block.addParagraph(plain("+ " + counted(caveats.size() - shown, "caveat") + ": hover here, or enlarge"),
                               hidesWarning ? theme.warning : theme.mutedText);
        }
        if (shown == 0 || block.height() <= room.height()) {
            return block;
        }
    }
}

} // namespace sweepscope
