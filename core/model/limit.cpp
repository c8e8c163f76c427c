#include "core/model/limit.h"

#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

constexpr std::array relationSigns{"<", "<=", ">=", ">"};

std::string unknownMetric(std::string_view written)
{
    // "ttft_p99" and "p99_ttft" are nearer to "ttft_p99_ms" by their words than by their letters.
    const auto distance = [written](const MetricInfo& row) {
        const auto lacking = std::ranges::count_if(split(written, "_ "),
                                                   [&row](std::string_view word) { return !contains(row.name, word); });
        return std::pair(lacking, editDistance(written, row.name));
    };
    return fmt::format("'{}' is no metric, and only a metric can have a limit; the nearest is {}", written,
                       std::ranges::min_element(allMetrics(), {}, distance)->name);
}

} // namespace

std::optional<double> valueIn(std::string_view text, Metric metric)
{
    text = trimmed(text);
    if (const auto plain = parseNumber(text)) {
        return plain;
    }
    const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto number = parseNumber(text.substr(0, end));
    const std::string_view unit = trimmed(text.substr(end));
    const std::string_view own = info(metric).unit;
    const auto given = millisecondsIn(unit);
    const auto wanted = millisecondsIn(own);
    if (!number || lowercase(unit) == lowercase(own)) {
        return number;
    }
    if (given && wanted) {
        return *number * *given / *wanted;
    }
    return unit == "%" && own == "fraction" ? std::optional(*number / 100) : std::nullopt;
}

bool Limit::isMeant(std::string_view condition)
{
    return condition.find_first_of("<>") < condition.find('=');
}

Outcome<Limit> Limit::parse(std::string_view condition)
{
    const std::size_t at = std::min(condition.find_first_of("<>"), condition.size());
    const std::size_t end = std::min(condition.find_first_not_of("<>=", at), condition.size());
    const auto* sign = std::ranges::find(relationSigns, condition.substr(at, end - at));
    if (sign == relationSigns.end()) {
        return failure(fmt::format("expected a metric, one of <, <=, >= and >, and a number, found '{}'", condition));
    }
    const std::string written = lowercase(trimmed(condition.substr(0, at)));
    const auto metric = metricNamed(written);
    if (!metric) {
        return failure(unknownMetric(written));
    }
    const std::string_view unit = info(*metric).unit;
    const auto bound = valueIn(condition.substr(end), *metric);
    if (!bound) {
        return failure(fmt::format("the limit of {} should be a number{}{}, not '{}'", written,
                                   unit.empty() ? "" : " in ", unit, trimmed(condition.substr(end))));
    }
    if (unit == "fraction" && *bound > 1) {
        return failure(
            fmt::format("{0} is a fraction; write {1}% or {2}", written, exact(*bound), exact(*bound / 100)));
    }
    return Limit{*metric, static_cast<Relation>(sign - relationSigns.begin()), *bound};
}

bool Limit::isMetBy(double value) const
{
    // A figure that was scaled from seconds may be off in its last digit.
    if (nearlyEqual(value, bound, 1e-12)) {
        return relation == Relation::AtMost || relation == Relation::AtLeast;
    }
    return (value < bound) == (relation <= Relation::AtMost);
}

std::string Limit::text() const
{
    return fmt::format("{}{}{}", info(metric).name, relationSigns.at(static_cast<std::size_t>(relation)), exact(bound));
}

std::string Limit::describe() const
{
    constexpr std::array words{"under", "at most", "at least", "over"};
    return fmt::format("{} {} {}", nounOf(metric), words.at(static_cast<std::size_t>(relation)),
                       valueWithUnit(metric, bound));
}

} // namespace sweepscope
