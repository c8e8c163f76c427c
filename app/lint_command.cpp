#include "app/invocation.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/report/fix_report.h"
#include "core/report/lint_report.h"
#include "core/report/rule_manual.h"

namespace sweepscope {
namespace {

ExitStatus refuseRule(const std::string& id, Console console)
{
    return refuse("there is no rule '" + id + "'; lint --explain all lists them", console);
}

ExitStatus explain(const std::string& id, Console console)
{
    const Rule* rule = ruleNamed(id);
    if (!rule && id != "all") {
        return refuseRule(id, console);
    }
    console.out << (rule ? explanationOf(*rule) : ruleManual());
    return ExitStatus::Fine;
}

bool hasSweep(const LintReport& report, const std::string& glob)
{
    return std::ranges::any_of(report.trees, [&glob](const auto& tree) {
        return std::ranges::any_of(tree->recipes.sweeps,
                                   [&glob](const Sweep& sweep) { return matchesGlob(sweep.name, glob); });
    });
}

void keepChosen(const LintArguments& arguments, LintReport& report)
{
    const auto isChosen = [&arguments](const std::string& sweep) {
        return arguments.sweeps.empty() || std::ranges::any_of(arguments.sweeps, [&sweep](const std::string& glob) {
                   return matchesGlob(sweep, glob);
               });
    };
    std::erase_if(report.findings, [&](const Finding& finding) {
        return !isChosen(finding.sweep) || (!arguments.rules.empty() && !isAmong(finding.rule, arguments.rules));
    });
    std::erase_if(report.unchecked, [&](const Unchecked& unchecked) { return !isChosen(unchecked.sweep); });
}

} // namespace

ExitStatus runLint(const Invocation& invocation, Console console)
{
    const LintArguments& arguments = invocation.arguments.lint;
    if (arguments.explain) {
        return explain(*arguments.explain, console);
    }
    for (const std::string& id : arguments.rules) {
        if (!ruleNamed(id)) {
            return refuseRule(id, console);
        }
    }
    const Dataset dataset = loadAndReport(invocation, Wanted::Recipes, console);
    LintReport report = dataset.lint;
    for (const std::string& glob : arguments.sweeps) {
        if (!hasSweep(report, glob)) {
            return refuse("--sweep: there is no sweep '" + glob + "'", console);
        }
    }
    for (const SourceSummary& source : dataset.sources) {
        if (source.points > 0 && source.sweeps == 0) {
            report.unchecked.push_back({{}, source.path, "it holds results, and the rules check recipes"});
        }
    }
    keepChosen(arguments, report);
    if (!arguments.diff) {
        console.out << lintReport(report, dataset.problems, invocation.arguments.format);
    } else if (const std::string patch = fixPatch(report, arguments.way, !arguments.rules.empty()); !patch.empty()) {
        console.out << patch;
    } else {
        console.err << "sweepscope: no mixed-* error or warning to fix; name a note with --rule\n";
    }
    return std::max(statusOf(dataset), report.count(Severity::Error) > 0 ? ExitStatus::Finding : ExitStatus::Fine);
}

} // namespace sweepscope
