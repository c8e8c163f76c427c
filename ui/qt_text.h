#pragma once

#include "core/support/file_tree.h"
#include "core/support/text.h"

#include <QString>

// Text from files passes through here on its way to a widget, so that it stays text.

namespace sweepscope {

/// For painters, item views and labels in plain-text mode.
inline QString plain(std::string_view text)
{
    return QString::fromStdString(printable(text));
}

inline QString html(std::string_view text)
{
    return plain(text).toHtmlEscaped();
}

/// Tooltips guess at rich text, so they are always given some.
inline QString tooltip(std::string_view text)
{
    return "<p>" + html(text) + "</p>";
}

/// Buttons and menus take an ampersand for a shortcut.
inline QString buttonText(std::string_view text)
{
    return plain(text).replace("&", "&&");
}

/// The last part of a path, or what the demo and standard input are called.
inline std::string sourceName(const std::string& path)
{
    if (path == demoPath || path == "-") {
        return path == "-" ? "Standard input" : "Demo";
    }
    const auto parts = split(path, "/");
    return parts.empty() ? path : std::string(parts.back());
}

} // namespace sweepscope
