#include "core/support/dates.h"

#include "core/support/numbers.h"
#include "core/support/text.h"

#include <date/date.h>
#include <fmt/format.h>

#include <initializer_list>
#include <regex>
#include <sstream>
#include <unordered_map>

namespace sweepscope {
namespace {

using Formats = std::initializer_list<const char*>;

std::optional<int> parsed(std::string_view text, Formats formats)
{
    for (const char* format : formats) {
        std::istringstream stream{std::string(text)};
        stream.imbue(std::locale::classic());
        date::year_month_day day{};
        date::from_stream(stream, format, day);
        // %Y also takes the "3" of "3/4/26". Only a time of day may follow.
        const bool isRead = !stream.fail() && day.year() >= date::year(1990) && day.year() <= date::year(2100);
        if (const int next = stream.peek();
            isRead && (stream.eof() || contains("T ,_-", std::string(1, static_cast<char>(next))))) {
            return date::sys_days(day).time_since_epoch().count();
        }
    }
    return std::nullopt;
}

std::optional<int> dayIn(std::string_view text, std::optional<DateOrder> order)
{
    if (const auto day = parsed(text, {"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%d.%m.%Y", "%d.%m.%y",
                                       "%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y", "%a, %d %b %Y",
                                       "%a, %b %d, %Y", "%a %b %d %Y"})) {
        return day;
    }
    if (std::min(text.find_first_not_of("0123456789"), text.size()) >= 8) {
        return parsed(text.substr(0, 8), {"%Y%m%d"});
    }
    const auto dayFirst = parsed(text, {"%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y"});
    const auto monthFirst = parsed(text, {"%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y"});
    if (order) {
        return order == DateOrder::DayFirst ? dayFirst : monthFirst;
    }
    if (dayFirst && monthFirst && dayFirst != monthFirst) {
        return std::nullopt;
    }
    return dayFirst ? dayFirst : monthFirst;
}

} // namespace

std::optional<int> dayNumber(std::string_view date, std::optional<DateOrder> order)
{
    constexpr std::size_t longestDate = 60;
    date = trimmed(date).substr(0, longestDate);
    if (order) {
        return dayIn(date, order);
    }
    // Very many rows share few dates, and a stream is slow to make.
    constexpr std::size_t mostKnown = 4096;
    thread_local std::unordered_map<std::string, std::optional<int>> known;
    if (known.size() > mostKnown) {
        known.clear();
    }
    const auto [entry, isNew] = known.try_emplace(std::string(date));
    if (isNew) {
        entry->second = dayIn(date, {});
    }
    return entry->second;
}

std::string dateOfDay(int day)
{
    const date::year_month_day date{date::sys_days(date::days(day))};
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

std::string isoDate(std::string_view date)
{
    const auto day = dayNumber(date);
    return day ? dateOfDay(*day) : "";
}

std::optional<Moment> momentOf(std::string_view stamp)
{
    stamp = trimmed(stamp);
    if (const auto sinceEpoch = parseNumber(stamp)) {
        return dateOfUnixTime(sinceEpoch).empty() ? std::nullopt : std::optional(Moment{*sinceEpoch, true});
    }
    static const std::regex clock(R"([ T_-](\d\d?):?(\d\d):?(\d\d(?:\.\d+)?) ?(Z|([+-]\d\d):?(\d\d)?)?$)");
    constexpr std::size_t longestStamp = 48;
    std::match_results<std::string_view::const_iterator> match;
    const auto day = stamp.size() > longestStamp ? std::nullopt : dayNumber(stamp);
    if (!day || !std::regex_search(stamp.begin(), stamp.end(), match, clock)) {
        return std::nullopt;
    }
    const auto part = [&match](std::size_t index) {
        return std::abs(parseNumber(replaced(match.str(index), "+", "")).value_or(0));
    };
    const double zone = (3600 * part(5) + 60 * part(6)) * (match.str(5).starts_with('-') ? -1 : 1);
    return Moment{86'400.0 * *day + 3600 * part(1) + 60 * part(2) + part(3) - zone, match[4].matched};
}

std::string dateOfUnixTime(std::optional<double> seconds)
{
    constexpr double secondsInADay = 86'400;
    return seconds && *seconds >= 1e9 && *seconds <= 1e10 ? dateOfDay(static_cast<int>(*seconds / secondsInADay)) : "";
}

} // namespace sweepscope
