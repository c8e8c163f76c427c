#include "ui/theme/theme.h"

#include <QFontDatabase>
#include <QFontInfo>
#include <QGuiApplication>

#include <cmath>

namespace sweepscope {

// The series colours start from the ten-colour scheme of M. Petroff, "Accessible Color Sequences for Data
// Visualization" (2021), with lightness moved so that each reads as a line and a label on the theme's surface.
const Theme& Theme::light()
{
    static const Theme theme{
        .window = 0xf3f4f6,
        .surface = 0xffffff,
        .text = 0x1b2230,
        .mutedText = 0x5d6675,
        .grid = 0xeceef2,
        .border = 0xdcdfe5,
        .accent = 0x2569c3,
        .warning = 0x9a5b00,
        .error = 0xbd1f01,
        .success = 0x0b7a53,
        .series = {0x3084d6, 0xe59a00, 0xbd1f01, 0x22a39f, 0x832db6, 0x96604f, 0xe76300, 0xa39650, 0x4b5060, 0x8f9f9d},
    };
    return theme;
}

const Theme& Theme::dark()
{
    static const Theme theme{
        .window = 0x14171d,
        .surface = 0x1c2028,
        .text = 0xe6e9ef,
        .mutedText = 0x9da6b5,
        .grid = 0x282d38,
        .border = 0x333a47,
        .accent = 0x4a8fe0,
        .warning = 0xf0b354,
        .error = 0xff7a66,
        .success = 0x5fd3a5,
        .series = {0x56a5f0, 0xffc233, 0xf04e4e, 0x7fdfdc, 0xb46ef0, 0xb98673, 0xff8a2b, 0xc9bd85, 0xd5d9e3, 0x84948f},
    };
    return theme;
}

const Theme& Theme::of(const QPalette& palette)
{
    return palette.window().color().lightness() < palette.windowText().color().lightness() ? dark() : light();
}

QColor Theme::colourOf(SeriesStyle style) const
{
    if (style.isMuted) {
        return blended(mutedText, surface, 0.75F);
    }
    const QColor base = series.at(static_cast<std::size_t>(style.colour));
    const std::array shades{base, blended(base, text, 0.55F), blended(base, surface, 0.68F)};
    return shades.at(static_cast<std::size_t>(style.variant) % shades.size());
}

QColor Theme::colourOf(Tone tone) const
{
    const std::array colours{text, success, error, warning};
    return colours.at(static_cast<std::size_t>(tone));
}

QPalette Theme::palette() const
{
    QPalette palette(surface, window);
    palette.setColor(QPalette::Base, surface);
    palette.setColor(QPalette::AlternateBase, blended(window, surface, 0.5F));
    palette.setColor(QPalette::ToolTipBase, surface);
    // A tint, under which good and bad keep their colours.
    palette.setColor(QPalette::Highlight, blended(accent, surface, 0.2F));
    palette.setColor(QPalette::HighlightedText, text);
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::Mid, border);
    palette.setColor(QPalette::PlaceholderText, mutedText);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blended(text, window, 0.42F));
    }
    return palette;
}

QFont textFont(TextSize size, QFont::Weight weight)
{
    constexpr std::array scales{0.92, 1.0, 1.5};
    QFont font = QGuiApplication::font();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * scales.at(static_cast<std::size_t>(size)));
    font.setWeight(weight);
    return font;
}

QFont chartFont(int pixels, QFont::Weight weight)
{
    static const bool hasInter = QFontDatabase::hasFamily("Inter");
    QFont font = hasInter ? QFont("Inter") : QGuiApplication::font();
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Hinted widths would differ between the screen, where text is measured, and the file, where it is drawn.
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QColor blended(const QColor& colour, const QColor& background, float share)
{
    return QColor::fromRgbF(std::lerp(background.redF(), colour.redF(), share),
                            std::lerp(background.greenF(), colour.greenF(), share),
                            std::lerp(background.blueF(), colour.blueF(), share));
}

} // namespace sweepscope
