#include "core/review/sign_off/checks.h"
#include "core/review/sign_off/rule_evidence.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

/// Where its settings do not tell, its arm's label does.
bool maySpeculate(const Recipe& recipe, const Arm& arm)
{
    return recipe.known(Measured::Speculation) != nullptr ? recipe.speculates() : arm.spec != "none";
}

/// Whether a rule could be applied to a recipe that speculates.
using Decidable = bool (*)(const Recipe&, const Sweep&);

/// How many recipes of a curve speculate, or nothing if one of them or its settings cannot be read.
std::optional<std::size_t> speculatingIn(const SweepBlock& curve, Decidable isDecidable)
{
    std::size_t count = 0;
    for (const Arm& arm : curve.block->arms) {
        if (arm.recipes.empty() && arm.spec != "none") {
            return std::nullopt;
        }
        for (const Recipe& recipe : arm.recipes) {
            if (!maySpeculate(recipe, arm)) {
                continue;
            }
            if (!isDecidable(recipe, *curve.sweep)) {
                return std::nullopt;
            }
            ++count;
        }
    }
    return count;
}

std::optional<State> failsEvenIfWaived(const Finding& /*finding*/, const SweepBlock& /*curve*/)
{
    return State::Fails;
}

Evidence withSpeculating(Evidence evidence, const Submission& submission, bool isForAgentic, Decidable isDecidable)
{
    std::size_t speculating = 0;
    for (const SweepBlock& curve : submission.curves()) {
        if (const auto count = curve.block->isAgentic == isForAgentic ? speculatingIn(curve, isDecidable) : 0) {
            speculating += *count;
        } else {
            evidence.add(State::NotChecked, fmt::format("It cannot be read from the recipes of {}", curve.name()));
        }
    }
    evidence.otherwise(State::Holds, speculating > 0 ? "In " + counted(speculating, "recipe")
                                                     : fmt::format("No {} recipe under review speculates",
                                                                   isForAgentic ? "agentic" : "fixed-length"));
    return evidence;
}

bool tellsItsTemplate(const Recipe& recipe, const Sweep& /*sweep*/)
{
    return recipe.known(Measured::ChatTemplate) != nullptr;
}

bool tellsItsAcceptance(const Recipe& recipe, const Sweep& sweep)
{
    return sweep.goldenCurves && !sweep.goldenCurves->empty() && recipe.speculates() &&
           recipe.known(Measured::Acceptance) != nullptr && recipe.count(Measured::DraftLength);
}

bool tellsNothing(const Recipe& /*recipe*/, const Sweep& /*sweep*/)
{
    return false;
}

} // namespace

Evidence templateWithSpeculation(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    return withSpeculating(
        findingsOf(submission, {"spec-decode-without-chat-template"}, failsEvenIfWaived, OlderFaults::Fail), submission,
        false, tellsItsTemplate);
}

Evidence goldenAcceptanceLength(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    // Workers that accept drafts by different thresholds break another promise than this one.
    const auto weigh = [](const Finding& finding, const SweepBlock& /*curve*/) {
        return finding.differences.empty() ? std::optional(State::Fails) : std::nullopt;
    };
    return withSpeculating(
        findingsOf(submission, {"acceptance-not-golden", "simulated-acceptance"}, weigh, OlderFaults::Fail), submission,
        true, tellsItsAcceptance);
}

Evidence draftAsShipped(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence = findingsOf(submission, {"draft-precision"}, failingFrom(Severity::Warning));
    std::vector<std::string> speculating;
    for (const SweepBlock& curve : submission.curves()) {
        if (speculatingIn(curve, tellsNothing) != 0U) {
            speculating.push_back(curve.name());
            addUnread(curve, "NEXTN_MOE", evidence);
        }
    }
    if (!speculating.empty()) {
        evidence.otherwise(State::Open,
                           fmt::format("No setting that is known requantises the draft in {}. The checkpoint "
                                       "and the image's defaults are not read",
                                       briefly(speculating)));
    }
    evidence.otherwise(State::Holds, "No recipe under review speculates");
    return evidence;
}

} // namespace sweepscope::sign_off
