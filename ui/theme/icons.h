#pragma once

#include "ui/theme/theme.h"

#include <QIcon>

namespace sweepscope {

enum class Glyph : std::uint8_t { Enlarge, Shrink, Fit, Close };

QIcon glyphIcon(Glyph glyph, const Theme& theme);
QIcon dotIcon(const QColor& colour);

inline constexpr QSize swatchSize(24, 12);
QIcon swatchIcon(SeriesStyle style, const Theme& theme);

} // namespace sweepscope
