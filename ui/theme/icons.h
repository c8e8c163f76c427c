#pragma once

#include "core/analysis/compare/history.h"
#include "ui/theme/theme.h"

#include <QIcon>

class QPainter;

namespace sweepscope {

enum class Glyph : std::uint8_t {
    Enlarge,
    Shrink,
    Fit,
    Close,
    Add,
    Back,
    Forward,
    Down,
    Columns,
    Copy,
    Search,
    Overview,
    Explore,
    Compare,
    History,
    Lint,
    Runs
};

/// In the colour of the painter's pen.
void drawGlyph(QPainter& painter, Glyph glyph, const QRectF& box);

/// It follows the theme.
QIcon glyphIcon(Glyph glyph);
QIcon dotIcon(const QColor& colour);

inline constexpr QSize swatchSize(24, 12);
QIcon swatchIcon(SeriesStyle style, const Theme& theme);

QIcon programIcon();

} // namespace sweepscope
