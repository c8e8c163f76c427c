#pragma once

#include "core/recipes/sweep.h"

#include <array>

namespace sweepscope {

enum class Severity : std::uint8_t { Error, Warning, Note };

inline std::string_view name(Severity severity)
{
    constexpr std::array names{"error", "warning", "note"};
    return names.at(static_cast<std::size_t>(severity));
}

struct Finding {
    std::string_view rule;
    Severity severity = Severity::Error;
    std::string sweep;
    std::string block;
    std::string message;
    /// The odd ones out come first.
    std::vector<Location> locations;
};

} // namespace sweepscope
