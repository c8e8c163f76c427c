#include "core/analysis/breaks.h"

#include "core/analysis/recipe_join.h"
#include "core/base/lists.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

/// `earlier` holds the joins of the marks before, in the same block, the nearest last.
bool changesSide(const Finding& finding, const RecipeJoin& join, const std::vector<const RecipeJoin*>& earlier)
{
    if (finding.differences.empty()) {
        return ruleNamed(finding.rule)->setsPointsApart &&
               isAmong(&finding, join.findings) != isAmong(&finding, earlier.back()->findings);
    }
    return std::ranges::any_of(finding.differences, [&](const Difference& difference) {
        const Side* own = difference.sideOf(join.recipe);
        // A mark that does not record the setting is on neither side.
        const Side* previous = nullptr;
        for (std::size_t i = earlier.size(); i-- > 0 && previous == nullptr;) {
            previous = difference.sideOf(earlier[i]->recipe);
        }
        return difference.severity == Severity::Error && own != nullptr && previous != nullptr && own != previous;
    });
}

} // namespace

void markBreaks(std::vector<Mark>& best)
{
    std::map<const Block*, std::vector<const RecipeJoin*>> passed;
    for (Mark& mark : best) {
        const RecipeJoin* join = mark.repeats.empty() ? nullptr : mark.point().join.get();
        if (!join || !join->recipe) {
            continue;
        }
        std::vector<const RecipeJoin*>& earlier = passed[join->block];
        for (const RecipeJoin* either : earlier.empty() ? earlier : std::vector{join, earlier.back()}) {
            for (const Finding* finding : either->findings) {
                if (finding->isStanding(Severity::Error) && changesSide(*finding, *join, earlier)) {
                    addOnce(mark.breaks, finding);
                }
            }
        }
        earlier.push_back(join);
    }
}

std::vector<std::string> breakRules(const Mark& mark)
{
    std::vector<std::string> rules;
    for (const Finding* finding : mark.breaks) {
        addOnce(rules, std::string(finding->rule));
    }
    return rules;
}

} // namespace sweepscope
