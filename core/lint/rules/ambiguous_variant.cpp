#include "core/lint/rule.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

void checkVariantsOf(const Arm& arm, Inspection& inspection)
{
    std::map<RecipeList, std::set<int>> points;
    for (const int concurrency : arm.concurrencies) {
        RecipeList fitting;
        for (const Recipe& recipe : arm.recipes) {
            if (isAmong(concurrency, recipe.concurrencies)) {
                fitting.push_back(&recipe);
            }
        }
        points[fitting].insert(concurrency);
    }
    for (const auto& [fitting, concurrencies] : points) {
        if (fitting.empty()) {
            inspection.report(Severity::Error, {},
                              fmt::format("No variant of {} fits concurrency {}", fileNameOf(arm.reference.value),
                                          describeConcurrencies(concurrencies)),
                              {arm.reference, arm.concurrenciesAt});
        } else if (fitting.size() > 1) {
            inspection.report(Severity::Error, fitting,
                              fmt::format("each variant fits concurrency {}", describeConcurrencies(concurrencies)),
                              {arm.reference});
        }
    }
}

void checkAmbiguousVariant(Inspection& inspection)
{
    for (const Arm& arm : inspection.block().arms) {
        if (arm.runsOneVariant && !arm.recipes.empty()) {
            checkVariantsOf(arm, inspection);
        }
        if (arm.evalReference && arm.evalVariants.size() > 1) {
            inspection.report(Severity::Error, {}, "The eval recipe may be any of " + joinAtMost(arm.evalVariants, 4),
                              {*arm.evalReference});
        }
    }
}

} // namespace

extern const Rule ambiguousVariant{
    .id = "ambiguous-variant",
    .severity = "error",
    .catches = "An `srt-recipe` or `eval-srt-recipe` has no variant for a point, or several",
    .why = "The launcher needs exactly one, so the job fails and the point vanishes.",
    .fix = "Add a selector to the reference, or give each point one variant.",
    .details =
        "On one node, a variant fits a point by its parallel sizes, its speculation, `CONC` and `KV_OFFLOADING`. On "
        "several, the selector alone decides. A selector that names nothing is a `missing-recipe`.",
    .check = checkAmbiguousVariant,
};

} // namespace sweepscope
