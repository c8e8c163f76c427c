#include "core/bench/loadgen/prometheus.h"

#include "core/support/numbers.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {

Scrape::Scrape(std::string_view text)
{
    for (const std::string_view written : split(text, "\n")) {
        const std::string_view line = trimmed(written);
        const std::size_t nameEnd = line.find_first_of("{ \t");
        if (line.starts_with('#') || nameEnd == std::string_view::npos) {
            continue;
        }
        // A label's value may hold blanks and braces, but what follows the labels holds no brace.
        const std::size_t labelsEnd = contains(line, "}") ? std::max(line.rfind('}') + 1, nameEnd) : nameEnd;
        const auto fields = split(line.substr(labelsEnd), " \t");
        if (const auto value = fields.empty() ? std::nullopt : parseNumber(fields.front())) {
            m_metrics[std::string(line.substr(0, nameEnd))][std::string(line.substr(nameEnd, labelsEnd - nameEnd))] =
                *value;
        }
    }
}

const Scrape::Series& Scrape::operator[](std::string_view name) const
{
    static const Series none;
    const auto found = m_metrics.find(name);
    return found == m_metrics.end() ? none : found->second;
}

std::optional<double> Scrape::increaseSince(const Scrape& before, std::string_view name, std::string_view label) const
{
    // After a restart, a counter may have risen past where it was.
    constexpr std::string_view started = "process_start_time_seconds";
    // A counter with labels appears only once it has counted something.
    if (before.m_metrics.empty() || (*this)[name].empty() || before[started] != (*this)[started]) {
        return std::nullopt;
    }
    Series increases = (*this)[name];
    for (const auto& [labels, earlier] : before[name]) {
        if (!increases.contains(labels) || increases[labels] < earlier) {
            return std::nullopt;
        }
        increases[labels] -= earlier;
    }
    double total = 0;
    for (const auto& [labels, increase] : increases) {
        total += contains(labels, label) ? increase : 0;
    }
    return total;
}

} // namespace sweepscope
