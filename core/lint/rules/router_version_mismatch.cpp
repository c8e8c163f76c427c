#include "core/lint/rule.h"
#include "core/model/image_name.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

bool contradict(std::string_view build, std::string_view label)
{
    if (isCommitHash(build) || isCommitHash(label)) {
        return isCommitHash(build) && isCommitHash(label) && !isSameCommit(build, label);
    }
    const auto release = [](std::string_view text) { return text.substr(text.starts_with('v') ? 1 : 0); };
    return !release(build).empty() && isDigit(release(build).front()) && release(build) != release(label);
}

void checkRouterVersionMismatch(Inspection& inspection)
{
    for (const Arm& arm : inspection.block().arms) {
        if (!arm.routerVersion) {
            continue;
        }
        const Location& router = *arm.routerVersion;
        for (const Recipe& recipe : arm.recipes) {
            const Effective* build = recipe.known(Measured::DynamoBuild);
            if (build != nullptr && contradict(build->value, router.value)) {
                inspection.report(Severity::Note, {&recipe},
                                  fmt::format("Dynamo is {}, not the router's {}", build->value, router.value),
                                  {router, build->at});
            }
        }
    }
}

} // namespace

extern const Rule routerVersionMismatch{
    .id = "router-version-mismatch",
    .severity = "note",
    .catches = "The master config's `router.version` is not the recipe's Dynamo build",
    .why = "The results carry a router version that did not run.",
    .fix = "Name the same build in both.",
    .details = "A release cannot be compared with a commit hash, so such a pair is not reported.",
    .check = checkRouterVersionMismatch,
};

} // namespace sweepscope
