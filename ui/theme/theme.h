#pragma once

#include "core/render/plot/series_style.h"
#include "core/render/text/table.h"

#include <QColor>
#include <QFont>
#include <QPalette>

#include <array>

namespace sweepscope {

struct Theme {
    QColor window;
    QColor surface;
    QColor text;
    QColor mutedText;
    QColor grid;
    QColor border;
    QColor accent;
    QColor warning;
    QColor error;
    QColor success;
    std::array<QColor, SeriesStyle::colours> series;

    static const Theme& light();
    static const Theme& dark();
    /// The one that a widget with this palette is in.
    static const Theme& of(const QPalette& palette);

    /// The variants of one colour keep its hue, in three shades.
    QColor colourOf(SeriesStyle style) const;
    QColor colourOf(Tone tone) const;
    QPalette palette() const;
};

/// The step of all margins and gaps, in pixels.
inline constexpr int gridUnit = 8;

enum class TextSize : std::uint8_t { Small, Body, Large };

/// For widgets, in proportion to the desktop's font.
QFont textFont(TextSize size, QFont::Weight weight = QFont::Normal);

/// Sized in pixels, so that a chart is laid out alike on any screen and in any file.
QFont chartFont(int pixels, QFont::Weight weight = QFont::Normal);

/// `colour` at `share` of its strength over `background`, opaque.
QColor blended(const QColor& colour, const QColor& background, float share);

/// It reads on both themes, for items that outlast a change of theme.
inline QColor quietGrey()
{
    return blended(Theme::light().mutedText, Theme::dark().mutedText, 0.5F);
}

} // namespace sweepscope
