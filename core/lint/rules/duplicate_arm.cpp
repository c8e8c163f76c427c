#include "core/lint/rule.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

void checkDuplicateArm(Inspection& inspection)
{
    // By an arm's identity and concurrency.
    std::map<std::pair<std::string_view, int>, const Arm*> firstArms;
    for (const Arm& arm : inspection.block().arms) {
        std::map<const Arm*, std::set<int>> repeats;
        for (const int concurrency : arm.concurrencies) {
            if (const auto [first, isNew] = firstArms.try_emplace({arm.identity, concurrency}, &arm); !isNew) {
                repeats[first->second].insert(concurrency);
            }
        }
        for (const auto& [first, concurrencies] : repeats) {
            const std::string shared = describeConcurrencies(concurrencies);
            if (first == &arm) {
                inspection.report(Severity::Warning, {}, fmt::format("A list has concurrency {} twice", shared),
                                  {arm.concurrenciesAt});
            } else {
                inspection.report(
                    Severity::Warning, {},
                    fmt::format("Two {} search-space entries are equal and share concurrency {}", arm.at.value, shared),
                    {arm.concurrenciesAt, first->concurrenciesAt});
            }
        }
    }
}

} // namespace

extern const Rule duplicateArm{
    .id = "duplicate-arm",
    .severity = "warning",
    .catches = "Two equal search-space entries share a concurrency, or a list has one twice",
    .why = "The point runs twice, often in place of one that was meant.",
    .fix = "Remove the duplicate, or correct the entry that was copied.",
    .details = "Entries are equal if they differ in nothing but their concurrencies and in labels that restate a "
               "default.",
    .check = checkDuplicateArm,
};

} // namespace sweepscope
