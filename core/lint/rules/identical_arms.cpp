#include "core/lint/rule.h"
#include "core/recipes/measure.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

std::map<std::string, std::string> settingsOf(const Written& written)
{
    std::map<std::string, std::string> settings;
    for (const auto& [key, at] : written.values) {
        // JSON is compared by its entries, which have keys of their own.
        settings[key] = written.sections.contains(key) ? "" : plainValue(at.value);
    }
    return settings;
}

void checkIdenticalArms(Inspection& inspection)
{
    std::map<std::map<std::string, std::string>, const Arm*> firstArms;
    for (const Arm& arm : inspection.block().arms) {
        if (arm.recipes.empty() || arm.recipes.front().kind != Recipe::Kind::Serving) {
            continue;
        }
        if (const auto [first, isNew] = firstArms.try_emplace(settingsOf(arm.recipes.front().written), &arm); !isNew) {
            inspection.report(Severity::Error, {},
                              fmt::format("The arms {} and {} have the same flags and environment",
                                          first->second->identity, arm.identity),
                              {arm.at, first->second->at});
        }
    }
}

} // namespace

extern const Rule identicalArms{
    .id = "identical-arms",
    .severity = "error",
    .catches = "Two arms of a serving file start the same server",
    .why = "Any difference between their results is noise that would be read as an effect.",
    .fix = "Give one of them the flag or variable under test, or remove it.",
    .details = "Flags are compared after parsing, so their order, `=`, quoting, the layout of JSON and a flag that "
               "`serve` already has make no difference.",
    .check = checkIdenticalArms,
};

} // namespace sweepscope
