#include "core/lint/waivers.h"

#include "core/lint/rule.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {

extern const Rule staleWaiver{
    .id = "stale-waiver",
    .severity = "warning; note if part of the sweep is not checked",
    .catches = "A waiver in `.sweepscope.yaml` covers no finding",
    .why = "It would hide the fault if that came back.",
    .fix = "Remove the waiver, or correct its sweep.",
    .details = "When only one file is linted, waivers for the sweeps of other files are not reported. When only a "
               "checkout is linted, neither are waivers for rules that judge only results.",
};

namespace {

std::optional<Finding> findingIfStale(const Waiver& waiver, const LintedTree& tree, const LintReport& report)
{
    const Rule& rule = *ruleNamed(waiver.rule);
    if (rule.judgesChanges || (rule.check == nullptr && rule.judgesResults())) {
        return std::nullopt;
    }

    const auto isNamed = [&waiver](const std::string& sweep) { return matchesGlob(sweep, waiver.sweep); };
    const bool exists = std::ranges::any_of(tree.recipes.sweeps, isNamed, &Sweep::name);
    // Results may lie beside the scripts that made them.
    if (!exists && rule.judgesResults() &&
        std::ranges::all_of(tree.recipes.sweeps, [](const Sweep& sweep) { return sweep.modelPrefix.empty(); })) {
        return std::nullopt;
    }
    const bool isWholeTree = tree.source.file.empty() && tree.source.sweeps.empty();
    if (!isWholeTree && (!exists || waiver.sweep.find_first_of("*?") != std::string::npos)) {
        return std::nullopt;
    }
    const bool isPartlyUnchecked = std::ranges::any_of(report.unchecked, isNamed, &Unchecked::sweep);
    std::string cause = exists ? "the rule finds nothing there" : "there is no such sweep";
    cause += isPartlyUnchecked ? ", though part of the sweep is not checked" : "";

    return staleFinding(waiver, cause, isPartlyUnchecked ? Severity::Note : Severity::Warning);
}

} // namespace

Finding staleFinding(const Waiver& waiver, std::string_view cause, Severity severity)
{
    Finding finding;
    finding.rule = staleWaiver.id;
    finding.severity = severity;
    finding.sweep = waiver.sweep;
    finding.block = waiver.block;
    finding.message =
        fmt::format("The waiver of {} is stale: {}. {} {}", waiver.rule, cause, staleWaiver.why, staleWaiver.fix);
    finding.locations = {waiver.at};
    finding.evidence = {std::string(waiver.rule)};
    return finding;
}

void applyWaivers(const LintedTree& tree, LintReport& report)
{
    std::vector<Finding> stale;
    for (const Waiver& waiver : tree.config.waivers) {
        bool isUsed = false;
        for (Finding& finding : report.findings) {
            if (waiver.covers(finding)) {
                finding.waiver = waiver.reason;
                isUsed = true;
            }
        }
        if (auto finding = isUsed ? std::nullopt : findingIfStale(waiver, tree, report)) {
            stale.push_back(std::move(*finding));
        }
    }
    std::ranges::move(stale, std::back_inserter(report.findings));
}

} // namespace sweepscope
