#pragma once

#include "core/model/finding.h"
#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <array>

namespace sweepscope {

inline QColor colourOf(Severity severity, const Theme& theme)
{
    const std::array colours{theme.error, theme.warning, theme.accent};
    return colours.at(static_cast<std::size_t>(severity));
}

inline QColor colourOf(const Finding& finding, const Theme& theme)
{
    return finding.waiver ? theme.mutedText : colourOf(finding.severity, theme);
}

inline Tone toneOf(const Finding& finding)
{
    constexpr std::array tones{Tone::Bad, Tone::Doubtful, Tone::Plain};
    return finding.waiver ? Tone::Plain : tones.at(static_cast<std::size_t>(finding.severity));
}

/// "error", or "waived"
inline std::string_view standingOf(const Finding& finding)
{
    return finding.waiver ? "waived" : name(finding.severity);
}

/// Its standing, and its rule as a link to `index`.
inline QString findingLink(const Finding& finding, std::size_t index)
{
    return html(standingOf(finding)) + ": <a href='" + QString::number(index) + "'>" + html(finding.rule) + "</a>";
}

inline Cell standingCell(const Finding& finding)
{
    return {std::string(standingOf(finding)), {}, false, toneOf(finding)};
}

} // namespace sweepscope
