#include "ui/chart/text_block.h"

#include "ui/qt_text.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>
#include <QTextLine>
#include <QTextOption>

#include <cmath>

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

TextBlock caveatBlock(const std::vector<Caveat>& caveats, int fontPixels, double width, const Theme& theme)
{
    TextBlock block(chartFont(fontPixels), width);
    for (const Caveat& caveat : caveats) {
        block.addParagraph(plain(caveat.text), caveat.isWarning ? theme.warning : theme.mutedText);
    }
    return block;
}

} // namespace sweepscope
