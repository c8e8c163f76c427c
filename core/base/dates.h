#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sweepscope {

/// The days from 1970 to "2026-01-31"; nothing for any other text.
std::optional<int> dayNumber(std::string_view date);

std::string dateOfDay(int day);

} // namespace sweepscope
