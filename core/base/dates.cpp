#include "core/base/dates.h"

#include "core/base/numbers.h"

#include <fmt/format.h>

#include <chrono>

namespace sweepscope {

std::optional<int> dayNumber(std::string_view date)
{
    if (date.size() != 10 || date[4] != '-' || date[7] != '-') {
        return std::nullopt;
    }
    const auto part = [date](std::size_t from, std::size_t length) {
        return asCount(parseNumber(date.substr(from, length))).value_or(0);
    };
    const auto day = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
    if (!day.ok()) {
        return std::nullopt;
    }
    return static_cast<int>(std::chrono::sys_days(day).time_since_epoch().count());
}

std::string dateOfDay(int day)
{
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

} // namespace sweepscope
