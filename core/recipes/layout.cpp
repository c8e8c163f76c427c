#include "core/recipes/layout.h"

#include "core/support/json/records.h"
#include "core/support/text.h"

namespace sweepscope {

extern const RecipeLayout scriptLayout;
extern const RecipeLayout inferencexLayout;
extern const RecipeLayout servingLayout;
extern const RecipeLayout servingTestsLayout;
extern const RecipeLayout dynamoLayout;
extern const RecipeLayout srtSlurmLayout;

std::span<const RecipeLayout* const> allLayouts()
{
    // A script may hold any of the others' text, so it comes first.
    static constexpr std::array layouts{&scriptLayout, &inferencexLayout, &servingTestsLayout,
                                        &dynamoLayout, &servingLayout,    &srtSlurmLayout};
    return layouts;
}

const RecipeLayout* layoutOfName(std::string_view path)
{
    const auto found = std::ranges::find_if(
        allLayouts(), [path](const RecipeLayout* each) { return each->ownsName && each->ownsName(path); });
    return found == allLayouts().end() ? nullptr : *found;
}

const RecipeLayout* layoutOfText(std::string_view path, std::string_view text)
{
    // JSON has no outline, and may be long.
    constexpr std::size_t longestJson = 1 << 13;
    const Outline outline(path, json::startsLikeRecords(text) ? text.substr(0, longestJson) : text);
    const auto found =
        std::ranges::find_if(allLayouts(), [&outline](const RecipeLayout* each) { return each->recognises(outline); });
    return found == allLayouts().end() ? nullptr : *found;
}

void Resolving::passOver(const std::string& path, const std::string& reason) const
{
    if (path == source.file) {
        result.problems.push_back({source.tree->displayPath(path), {}, "it cannot be checked, as " + reason});
    } else {
        result.unchecked.push_back({{}, path, reason, nullptr, {}, true});
    }
}

Outline::Outline(std::string_view name, std::string_view whole) : path(name), text(whole)
{
    for (const std::string_view line : split(text, "\n")) {
        const auto colon = line.find(':');
        const auto words = split(line.substr(0, colon), " \t\"'");
        if (colon != std::string_view::npos && !words.empty() && !words.front().starts_with('#')) {
            all.insert(words.back());
            top.insert(line.starts_with(' ') ? "" : words.front());
        }
    }
}

bool hasAny(const Outline::Keys& keys, std::initializer_list<std::string_view> wanted)
{
    return std::ranges::any_of(wanted, [&keys](std::string_view key) { return keys.contains(key); });
}

} // namespace sweepscope
