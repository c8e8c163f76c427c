#include "core/lint/rule.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

void reportMissing(const Arm& arm, const Missing& missing, Inspection& inspection)
{
    const std::string subject =
        missing.reference == arm.at ? "The arm" : std::string(fileNameOf(missing.reference.value));
    inspection.report(
        Severity::Error, {}, fmt::format("{} cannot be run: {}", subject, missing.reason),
        {missing.reference,
         {std::make_shared<TextFile>(missing.path, ""), {}, "looked for here", {}, Location::Basis::Absent, {}}});
}

void checkMissingRecipe(Inspection& inspection)
{
    for (const Arm& arm : inspection.block().arms) {
        for (const auto& missing : {arm.missing, arm.missingEval}) {
            if (missing) {
                reportMissing(arm, *missing, inspection);
            }
        }
    }
}

} // namespace

extern const Rule missingRecipe{
    .id = "missing-recipe",
    .severity = "error",
    .catches = "An arm's recipe, eval recipe, variant or script does not exist",
    .why = "Its job fails, and its points vanish from the curve.",
    .fix = "Correct the reference, or restore what it names.",
    .details = "A `CONFIG_FILE` is missing only if its folder is in the tree; any other may be in srt-slurm, and is "
               "not checked. A script is missing only if the tree has others. The second location is the path that "
               "was looked for.",
    .check = checkMissingRecipe,
};

} // namespace sweepscope
