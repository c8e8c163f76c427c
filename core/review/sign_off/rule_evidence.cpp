#include "core/review/sign_off/rule_evidence.h"

#include "core/lint/novelty.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

/// The value stays out: a line of a script may hold a secret.
std::string clauseOn(const Finding& finding)
{
    return fmt::format("{} has the {} {} at {}{}", finding.where(), name(finding.severity), finding.rule,
                       lineOf(finding.locations.front()), finding.waiver ? " (waived)" : "");
}

} // namespace

Weighing failingFrom(Severity severity)
{
    return [severity](const Finding& finding, const SweepBlock& /*curve*/) {
        return finding.severity <= severity && !finding.waiver ? State::Fails : State::Open;
    };
}

Evidence findingsOf(const Submission& submission, std::initializer_list<std::string_view> rules, const Weighing& weigh,
                    OlderFaults older)
{
    Evidence evidence;
    const LintReport& head = submission.head();
    for (const auto& tree : head.trees) {
        for (const auto& [rule, severity] : tree->config.severities) {
            if (!severity && isAmong(rule, rules)) {
                evidence.add(State::NotChecked, fmt::format("The rule {} is turned off", rule));
            }
        }
    }
    for (const SweepBlock& curve : submission.curves()) {
        for (const Finding& finding : head.findings) {
            const auto state =
                isAmong(finding.rule, rules) && curve.isNamedBy(finding) ? weigh(finding, curve) : std::nullopt;
            if (!state) {
                continue;
            }
            const bool isSpared = older == OlderFaults::AreShown && submission.isBystander(curve) &&
                                  !isNewSince(finding, submission.base());
            evidence.add(isSpared ? State::Open : *state, clauseOn(finding));
        }
    }
    return evidence;
}

void addUnread(const SweepBlock& curve, std::string_view keyEnd, Evidence& evidence)
{
    for (const Arm& arm : curve.block->arms) {
        if (arm.recipes.empty() ||
            std::ranges::any_of(arm.recipes, [](const Recipe& each) { return each.workers.empty(); })) {
            evidence.add(State::NotChecked,
                         fmt::format("{} starts a server whose settings cannot be read", curve.name()));
        }
    }
    for (const Recipe* recipe : keyEnd.empty() ? RecipeList() : curve.block->recipes()) {
        for (const auto& [key, at] : recipe->written.values) {
            if (at.basis == Location::Basis::Unresolved && key.ends_with(keyEnd)) {
                evidence.add(State::NotChecked,
                             fmt::format("{} at {} is worked out at run time", at.setting, lineOf(at)));
            }
        }
        for (const Worker& worker : recipe->workers) {
            if (const auto gap = recipe->written.gaps.find(name(worker.role)); gap != recipe->written.gaps.end()) {
                evidence.add(State::NotChecked,
                             fmt::format("{} may pass settings that cannot be read", lineOf(gap->second)));
            }
        }
    }
}

std::string lineOf(const Location& at)
{
    return fmt::format("{}:{}", fileNameOf(at.file->path()), at.position.line);
}

} // namespace sweepscope::sign_off
