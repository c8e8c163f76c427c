#include "core/lint/rule.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>

namespace sweepscope {
namespace {

/// The curves give two decimals.
constexpr double tolerance = 0.0051;

/// DSpark drafts are another checkpoint than a model's MTP or EAGLE head, and have curves of their own.
std::vector<Location> goldenLengths(const Recipe& recipe, int drafts, const std::vector<GoldenCurve>& curves)
{
    const bool isDspark = contains(recipe.known(Measured::Speculation)->value, "dspark");
    std::vector<Location> own;
    std::vector<Location> others;
    for (const GoldenCurve& curve : curves) {
        if (const auto found = curve.lengths.find(drafts); found != curve.lengths.end()) {
            const bool isOwn = contains(lowercase(fileNameOf(found->second.file->path())), "dspark") == isDspark;
            (isOwn ? own : others).push_back(found->second);
        }
    }
    return own.empty() ? others : own;
}

void compare(const Recipe& recipe, const Effective& acceptance, const std::vector<GoldenCurve>& curves,
             Inspection& inspection)
{
    const auto drafts = recipe.count(Measured::DraftLength);
    if (curves.empty() || !drafts) {
        inspection.leaveUnchecked(recipe, "the acceptance length",
                                  curves.empty() ? "its model has no golden curve" : "the draft length is not known");
        return;
    }
    std::vector<Location> locations{acceptance.at, drafts->at};
    std::vector<std::string> accepted;
    for (const Location& golden : goldenLengths(recipe, drafts->value, curves)) {
        if (acceptance.value == goldenAcceptance ||
            std::abs(parseNumber(golden.value).value_or(0) - parseNumber(acceptance.value).value_or(0)) < tolerance) {
            return;
        }
        addOnce(accepted, golden.value);
        locations.push_back(golden);
    }
    const std::string length = counted(static_cast<std::size_t>(drafts->value), "draft token");
    inspection.report(Severity::Error, {&recipe},
                      accepted.empty() ? "the golden curve has no acceptance length for " + length
                                       : fmt::format("the acceptance length is {}, but for {} the golden one is {}",
                                                     acceptance.value, length, join(accepted, " or ")),
                      accepted.empty() ? std::vector{drafts->at} : locations);
}

void checkAcceptanceNotGolden(Inspection& inspection)
{
    const auto& curves = inspection.sweep().goldenCurves;
    for (const Recipe* recipe : inspection.block().isAgentic ? inspection.block().recipes() : RecipeList()) {
        if (!recipe->speculates()) {
            continue;
        }
        const Effective* acceptance = recipe->known(Measured::Acceptance);
        if (!curves) {
            inspection.leaveUnchecked(*recipe, "the acceptance length", "the tree has no golden_al_distribution");
        } else if (!acceptance) {
            inspection.leaveUnchecked(*recipe, "the acceptance length",
                                      "the acceptance length is only set at run time");
        } else if (acceptance->value == "none") {
            inspection.report(Severity::Error, {recipe}, "acceptance is not simulated",
                              {recipe->known(Measured::Speculation)->at});
        } else {
            compare(*recipe, *acceptance, *curves, inspection);
        }
    }
}

} // namespace

extern const Rule acceptanceNotGolden{
    .id = "acceptance-not-golden",
    .severity = "error",
    .catches = "Agentic speculation is not simulated at the golden acceptance length of its model and draft length",
    .why = "Replayed traces have no realistic acceptance, so the speed follows whatever length is chosen.",
    .fix = "Simulate the golden length for the number of draft tokens.",
    .details =
        "The lengths come from `golden_al_distribution/`. Any thinking mode of the model's curves for that kind of "
        "draft is accepted. The knobs are vLLM's `synthetic_acceptance_length`, `SGLANG_SIMULATE_ACC_LEN`, "
        "`TLLM_SPEC_DECODE_FORCE_NUM_ACCEPTED_TOKENS` (the length less 1), ATOM's `--spec-decode-acceptance-length`, "
        "and a search-space entry's `SYNTHETIC_ACCEPTANCE_LENGTH`, which wins. Where the launcher sets the length "
        "itself, the curve must have the draft length. A tree without curves is not checked.",
    .setsPointsApart = true,
    .check = checkAcceptanceNotGolden,
};

} // namespace sweepscope
