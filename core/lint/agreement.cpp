#include "core/lint/agreement.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

/// The recipes that share one value.
struct Side {
    std::string value;
    std::vector<std::string> recipes;
    std::set<int> concurrencies;
    std::vector<Location> locations;
};

template <class T>
void addOnce(std::vector<T>& list, T item)
{
    if (std::ranges::find(list, item) == list.end()) {
        list.push_back(std::move(item));
    }
}

std::string describe(const Side& side)
{
    const bool byDefault = std::ranges::all_of(side.locations, &Location::isDefault);
    std::string text =
        fmt::format("{}{} in {}", side.value, byDefault ? " by default" : "", joinAtMost(side.recipes, 6));
    if (side.concurrencies.size() == 1) {
        text += fmt::format(" (concurrency {})", *side.concurrencies.begin());
    } else if (!side.concurrencies.empty()) {
        text += fmt::format(" (concurrency {}-{})", *side.concurrencies.begin(), *side.concurrencies.rbegin());
    }
    return text;
}

} // namespace

std::optional<Disagreement> findDisagreement(const Block& block, std::string_view settingName,
                                             const SettingReader& read)
{
    std::vector<Side> sides;
    for (const Arm& arm : block.arms) {
        for (const Recipe& recipe : arm.recipes) {
            auto location = read(recipe);
            if (!location) {
                continue;
            }
            const auto known = std::ranges::find(sides, location->value, &Side::value);
            Side& side = known != sides.end() ? *known : sides.emplace_back(Side{location->value, {}, {}, {}});
            addOnce(side.recipes, recipe.name());
            addOnce(side.locations, std::move(*location));
            side.concurrencies.insert(arm.concurrencies.begin(), arm.concurrencies.end());
        }
    }
    if (sides.size() < 2) {
        return std::nullopt;
    }
    std::ranges::stable_sort(sides, {}, [](const Side& side) { return side.recipes.size(); });

    Disagreement disagreement;
    std::vector<std::string> phrases;
    for (const Side& side : sides) {
        phrases.push_back(describe(side));
        disagreement.locations.insert(disagreement.locations.end(), side.locations.begin(), side.locations.end());
    }
    disagreement.sentence = fmt::format("{} is {}.", settingName, join(phrases, " but "));
    return disagreement;
}

Finding findingFrom(const std::vector<Disagreement>& found, Severity severity, std::string_view consequence)
{
    Finding finding;
    finding.severity = severity;
    for (const Disagreement& disagreement : found) {
        finding.message += disagreement.sentence + " ";
        for (const Location& location : disagreement.locations) {
            addOnce(finding.locations, location);
        }
    }
    finding.message += consequence;
    return finding;
}

} // namespace sweepscope
