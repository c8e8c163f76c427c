#pragma once

#include "core/analysis/caveats.h"
#include "ui/theme/theme.h"

class QPainter;

namespace sweepscope {

/// Plain text wrapped to a width. It is measured once and drawn line by line, so every device breaks it alike.
class TextBlock {
public:
    TextBlock(const QFont& font, double width) : m_font(font), m_width(width) {}

    void addParagraph(const QString& text, const QColor& colour);

    double height() const;
    void paint(QPainter& painter, QPointF topLeft) const;

private:
    QFont m_font;
    double m_width;
    std::vector<std::pair<QString, QColor>> m_lines;
};

TextBlock caveatBlock(const std::vector<Caveat>& caveats, int fontPixels, double width, const Theme& theme);

} // namespace sweepscope
