#include "core/lint/agreement.h"

#include "core/model/image_name.h"
#include "core/recipes/measure.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

constexpr std::size_t mostWays = 6;

std::string_view defaultOfKey(const Recipe& recipe, const std::string& key)
{
    const std::string name = key.starts_with("benchmark.") ? key.substr(key.rfind('.') + 1) : "";
    return recipe.clientDefaults && recipe.clientDefaults->contains(name)
               ? std::string_view(recipe.clientDefaults->at(name))
               : "unset";
}

/// A key without a section is an engine's, in whichever role writes it.
std::optional<Effective> writtenValue(const Recipe& recipe, const std::string& key)
{
    std::vector<std::string> keys{key};
    for (const EngineRole role : {EngineRole::Decode, EngineRole::Aggregated, EngineRole::Prefill}) {
        keys.push_back(keyOf(role, key));
    }
    const std::string_view section = std::string_view(key).substr(0, key.find('.'));
    if (isOneOf(section, {"prefill", "decode"})) {
        keys = {key, keyOf(EngineRole::Aggregated, key.substr(std::min(section.size() + 1, key.size())))};
    } else if (isOneOf(section, {"aggregated", "benchmark"}) || recipe.written.sections.contains(section)) {
        keys = {key};
    }
    const auto at = firstWritten(recipe.written, keys, defaultOfKey(recipe, key));
    if (!at || at->basis == Location::Basis::Unresolved) {
        return std::nullopt;
    }
    const auto truth = parseBool(at->value);
    return Effective{truth ? fmt::format("{}", *truth) : plainValue(at->value), *at};
}

std::string inSentence(std::string subject)
{
    if (subject.starts_with("The ") || subject.starts_with("Prefix ")) {
        subject.replace(0, 1, lowercase(subject.substr(0, 1)));
    }
    return subject;
}

std::size_t recipesMoved(const Way& way)
{
    std::size_t moved = 0;
    for (const auto& [difference, target] : way) {
        for (const Side& side : difference->sides) {
            moved += &side == target ? 0 : weightOf(side.recipes);
        }
    }
    return moved;
}

} // namespace

std::size_t weightOf(const RecipeList& recipes)
{
    std::set<std::pair<const TextFile*, std::string_view>> distinct;
    for (const Recipe* recipe : recipes) {
        distinct.emplace(recipe->file.get(), recipe->variant);
    }
    return distinct.size();
}

bool isOdd(const Recipe* recipe, const Difference& difference)
{
    const std::vector<Side>& sides = difference.sides;
    const Side* side = difference.sideOf(recipe);
    return side != nullptr &&
           (side != &sides.back() || weightOf(side->recipes) == weightOf(sides[sides.size() - 2].recipes));
}

std::optional<Effective> valueOf(const Recipe& recipe, const Difference& about)
{
    if (!about.setting) {
        return writtenValue(recipe, about.key);
    }
    const Effective* effective = recipe.known(*about.setting);
    return effective ? std::optional(*effective) : std::nullopt;
}

bool areSame(const Difference& about, const std::string& left, const std::string& right)
{
    if (about.setting == Measured::Container) {
        return ImageName::parse(left).isSameAs(ImageName::parse(right));
    }
    return left == right || (about.setting == Measured::DynamoBuild && isSameCommit(left, right));
}

std::vector<Difference> findDifferences(const Block& block, const Difference& about)
{
    std::map<std::string, Difference> groups;
    for (const Recipe* recipe : block.recipes()) {
        auto effective = valueOf(*recipe, about);
        if (!effective) {
            continue;
        }
        auto& sides = groups.try_emplace(recipe->curve, about).first->second.sides;
        const auto known =
            std::ranges::find_if(sides, [&](const Side& side) { return areSame(about, side.value, effective->value); });
        Side& side = known != sides.end() ? *known : sides.emplace_back(Side{effective->value, {}, {}});
        side.recipes.push_back(recipe);
        addOnce(side.locations, std::move(effective->at));
    }
    std::vector<Difference> differences;
    for (auto& [curve, difference] : groups) {
        if (difference.sides.size() > 1) {
            // Of two equal sides, the one that departs from the default is the odd one.
            std::ranges::stable_sort(difference.sides, {}, [](const Side& side) {
                return std::pair(weightOf(side.recipes), side.locations.front().isDefault());
            });
            differences.push_back(std::move(difference));
        }
    }
    return differences;
}

std::set<std::string> otherClientKeysOf(const Block& block)
{
    const RecipeList recipes = block.recipes();
    std::set<std::string> keys;
    for (const Recipe* recipe : recipes) {
        const auto& values = recipe->written.values;
        for (auto each = values.lower_bound("benchmark."); each != values.lower_bound("benchmark/"); ++each) {
            // JSON is compared by its entries.
            if (!recipe->written.sections.contains(each->first)) {
                keys.insert(each->first);
            }
        }
    }
    std::erase_if(keys, [&recipes](const std::string& key) {
        return !mayShapeRequests(key) || std::ranges::any_of(allMeasured(), [&](const MeasuredInfo& row) {
            // Where a setting has no known default, one recipe that writes it would go unnoticed.
            const auto knows = [&row](const Recipe* recipe) { return recipe->known(row.setting) != nullptr; };
            return row.roles.empty() && bearsOn(row.setting, key) && std::ranges::all_of(recipes, knows);
        });
    });
    return keys;
}

std::string describe(const Difference& difference)
{
    std::vector<std::string> phrases;
    for (const Side& side : difference.sides) {
        const bool byDefault = std::ranges::all_of(side.locations, &Location::isDefault) && side.value != "unset";
        phrases.push_back(
            fmt::format("{}{} in {}", side.value, byDefault ? " by default" : "", describe(side.recipes)));
    }
    const std::string last = std::move(phrases.back());
    phrases.pop_back();
    return fmt::format("{} is {} but {}.", difference.subject, join(phrases, ", "), last);
}

std::vector<Way> waysToAgree(const std::vector<Difference>& differences)
{
    RecipeList models;
    for (const Difference& difference : differences) {
        for (const Side& side : difference.sides) {
            models.insert(models.begin(), side.recipes.begin(), side.recipes.end());
        }
    }
    std::vector<Way> ways;
    for (const Recipe* model : models) {
        Way way;
        for (const Difference& difference : differences) {
            const Side* side = difference.sideOf(model);
            way.emplace_back(&difference, side ? side : &difference.sides.back());
        }
        addOnce(ways, std::move(way));
    }
    std::ranges::stable_sort(ways, {}, recipesMoved);
    ways.resize(std::min(ways.size(), mostWays));
    return ways;
}

std::string describe(const Way& way)
{
    // What to do, and in which recipes.
    std::vector<std::pair<std::string, std::string>> steps;
    for (const auto& [difference, target] : way) {
        std::vector<std::string> names;
        for (const Side& side : difference->sides) {
            for (const Recipe* recipe : &side == target ? RecipeList() : side.recipes) {
                addOnce(names, recipe->name());
            }
        }
        const std::string subject = inSentence(difference->subject);
        const std::string step =
            target->value == "unset" ? "remove " + subject : fmt::format("set {} to {}", subject, target->value);
        const std::string whom =
            names.size() > 2 ? fmt::format("the other {} recipes", names.size()) : join(names, " and ");
        if (!steps.empty() && steps.back().second == whom) {
            steps.back().first += " and " + step;
        } else {
            steps.emplace_back(step, whom);
        }
    }
    std::string text;
    for (const auto& [step, whom] : steps) {
        text += fmt::format("{}{} in {}", text.empty() ? "" : ", and ", step, whom);
    }
    return text;
}

} // namespace sweepscope
