#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sweepscope {

/// How to read "3/4/2026".
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

/// The days from 1970 to a date as tools and spreadsheets write it, such as "2026/1/31 09:00", "20260131-090000" or
/// "31-Jan-26". Nothing for a day that does not exist, or without an `order` for one that reads two ways.
std::optional<int> dayNumber(std::string_view date, std::optional<DateOrder> order = {});

/// "2026-01-31"
std::string dateOfDay(int day);

/// The date in that spelling, in which texts sort as their dates do; empty if it is none.
std::string isoDate(std::string_view date);
struct Moment {
    /// Since 1970, on the clock that wrote it.
    double seconds = 0;
    /// It states its zone, or is a Unix time.
    bool isUtc = false;
};

/// Of "2026/01/31 09:00:05.250", "2026-01-31T09:00:05Z", "20260131-090005" or a Unix time in seconds.
std::optional<Moment> momentOf(std::string_view stamp);
/// In UTC. Empty for a time that is too small to be of a calendar's clock.
std::string dateOfUnixTime(std::optional<double> seconds);

} // namespace sweepscope
