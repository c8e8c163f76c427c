#include "core/lint/finding.h"

#include "core/base/lists.h"

namespace sweepscope {

std::size_t Side::weight() const
{
    std::set<std::pair<const TextFile*, std::string_view>> distinct;
    for (const Recipe* recipe : recipes) {
        distinct.emplace(recipe->file.get(), recipe->variant);
    }
    return distinct.size();
}

const Side* Difference::sideOf(const Recipe* recipe) const
{
    const auto found =
        std::ranges::find_if(sides, [recipe](const Side& side) { return isAmong(recipe, side.recipes); });
    return found == sides.end() ? nullptr : &*found;
}

bool Difference::isOdd(const Recipe* recipe) const
{
    const Side* side = sideOf(recipe);
    return side != nullptr && (side != &sides.back() || side->weight() == sides[sides.size() - 2].weight());
}

} // namespace sweepscope
