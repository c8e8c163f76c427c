#include "core/lint/rule.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// A point by its block, its arm's labels and its concurrency.
using PointKey = std::tuple<std::string, std::string, int>;

std::map<PointKey, std::pair<const Arm*, const Recipe*>> pointsOfSweep(const Sweep& sweep)
{
    std::map<PointKey, std::pair<const Arm*, const Recipe*>> points;
    for (const Block& block : sweep.blocks) {
        for (const Arm& arm : block.arms) {
            for (const int concurrency : arm.concurrencies) {
                const auto runs = std::ranges::find_if(arm.recipes, [concurrency](const Recipe& recipe) {
                    return isAmong(concurrency, recipe.concurrencies);
                });
                points[{block.name, arm.identity, concurrency}] = {&arm, runs == arm.recipes.end() ? nullptr : &*runs};
            }
        }
    }
    return points;
}

/// Reports the keys whose values are others now. The list of concurrencies may grow.
void compareWritten(const Recipe& before, const Recipe& now, const Location& promise, Inspection& inspection)
{
    Written::Locations keys = now.written.values;
    keys.insert(before.written.values.begin(), before.written.values.end());
    for (const auto& [key, at] : keys) {
        if (before.textOf(key) != now.textOf(key) &&
            !isOneOf(key, {"benchmark.concurrencies", "benchmark.env.CONC_LIST"})) {
            inspection.report(Severity::Error, {},
                              fmt::format("{} of {} has changed", key, fileNameOf(now.file->path())),
                              now.written.values.contains(key) ? std::vector{at, promise} : std::vector{promise});
        }
    }
}

void checkAppendOnly(Inspection& inspection)
{
    const Sweep& sweep = inspection.sweep();
    const Sweep* before = inspection.before();
    const auto entry = std::ranges::find_if(sweep.signOff.appendOnly, [before](const Location& each) {
        return before != nullptr && std::ranges::count(before->signOff.appendOnly, each.value, &Location::value) == 0;
    });
    if (entry == sweep.signOff.appendOnly.end()) {
        return;
    }
    Location promise = *entry;
    promise.value = "true";
    if (sweep.image && before->image && sweep.image->value != before->image->value) {
        inspection.report(Severity::Error, {}, "The image has changed", {*sweep.image, promise});
    }
    const auto now = pointsOfSweep(sweep);
    for (const auto& [key, old] : pointsOfSweep(*before)) {
        const auto kept = now.find(key);
        if (kept == now.end()) {
            inspection.report(Severity::Error, {},
                              fmt::format("The point {} at concurrency {} of {} is gone", old.first->at.value,
                                          std::get<2>(key), std::get<0>(key)),
                              {promise, sweep.at});
        } else if (old.second != nullptr && kept->second.second != nullptr) {
            compareWritten(*old.second, *kept->second.second, promise, inspection);
        }
    }
}

} // namespace

extern const Rule appendOnly{
    .id = "append-only",
    .severity = "error",
    .catches = "A change that `perf-changelog.yaml` calls `append-only` alters or removes a point",
    .why = "The old points are not run again, so the curve would mix two setups.",
    .fix = "Leave the old points as they were, or drop append-only.",
    .details = "It needs `--base`, or a review. Each point of the base must keep its labels, its image, and every flag "
               "and variable of its recipe or script.",
    .scope = Rule::Scope::Sweep,
    .isOfSignOff = true,
    .judgesChanges = true,
    .check = checkAppendOnly,
};

} // namespace sweepscope
