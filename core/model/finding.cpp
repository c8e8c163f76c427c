#include "core/model/finding.h"

#include "core/model/eval.h"
#include "core/support/lists.h"

namespace sweepscope {

const Side* Difference::sideOf(const Recipe* recipe) const
{
    const auto found =
        std::ranges::find_if(sides, [recipe](const Side& side) { return isAmong(recipe, side.recipes); });
    return found == sides.end() ? nullptr : &*found;
}

const Point& Finding::subject() const
{
    return runs.empty() ? evals.front()->subject : *runs.front();
}

} // namespace sweepscope
