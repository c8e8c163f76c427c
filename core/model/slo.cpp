#include "core/model/slo.h"

#include "core/model/limit.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>

namespace sweepscope {
namespace {

constexpr auto sloKeys = std::to_array<std::pair<std::string_view, std::optional<double> Slo::*>>(
    {{"ttft", &Slo::ttft}, {"tpot", &Slo::tpot}, {"e2e", &Slo::e2e}});

} // namespace

Outcome<void> Slo::add(std::string_view text)
{
    for (const std::string_view part : split(text, ",")) {
        // vLLM's --goodput has a colon, and "e2el".
        const auto halves = split(part, "=:");
        const std::string key = halves.size() == 2 ? replaced(lowercase(trimmed(halves.front())), "e2el", "e2e") : "";
        const auto* known = std::ranges::find_if(sloKeys, [&key](const auto& each) { return each.first == key; });
        const auto value = known == sloKeys.end() ? std::nullopt : valueIn(halves.back(), Metric::TtftMean);
        if (!value || *value <= 0) {
            return failure(fmt::format("expected ttft=MS, tpot=MS or e2e=MS with a time above 0, found '{}'", part));
        }
        this->*known->second = value;
    }
    return empty() ? failure(std::string("expected limits such as ttft=500,tpot=20")) : Outcome<void>();
}

std::string Slo::text() const
{
    std::vector<std::string> parts;
    for (const auto& [key, limit] : sloKeys) {
        if (const auto value = this->*limit) {
            parts.push_back(fmt::format("{}={}", key, exact(*value)));
        }
    }
    return join(parts, ",");
}

std::optional<bool> Slo::isMetBy(const RequestTimes& request) const
{
    bool isKnown = true;
    const auto misses = [&isKnown](std::optional<double> limit, double time) {
        isKnown = isKnown && !(limit && std::isnan(time));
        // Times come in seconds, and 0.02 x 1000 need not be 20.
        return limit && time > *limit * (1 + 1e-12);
    };
    if (misses(ttft, request.ttft) || misses(e2e, request.e2e) ||
        (request.outputTokens != 1 && misses(tpot, request.tpot))) {
        return false;
    }
    return isKnown ? std::optional(true) : std::nullopt;
}

} // namespace sweepscope
