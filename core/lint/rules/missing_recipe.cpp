#include "core/lint/rule.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

void reportMissing(const Arm& arm, const Missing& missing, Inspection& inspection)
{
    const std::string subject =
        missing.reference == arm.at ? "The search-space entry" : std::string(fileNameOf(missing.reference.value));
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
    .catches = "The recipe, eval recipe, variant or script of a search-space entry does not exist",
    .why = "Its job fails, and its points vanish from the curve.",
    .fix = "Correct the reference, or restore what it names.",
    .details = "A `CONFIG_FILE` is reported only if its folder is in the checkout. Otherwise the file may be in "
               "srt-slurm, and is listed as not checked. A script is reported only if the checkout has other benchmark "
               "scripts. The second location is the path that was looked for.",
    .check = checkMissingRecipe,
};

} // namespace sweepscope
