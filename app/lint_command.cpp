#include "app/invocation.h"
#include "core/analysis/recipe_join.h"
#include "core/curves/limits.h"
#include "core/lint/result_checks.h"
#include "core/lint/result_inspection.h"
#include "core/render/text/fix_report.h"
#include "core/render/text/lint_report.h"
#include "core/render/text/rule_manual.h"
#include "core/support/lists.h"
#include "core/support/text.h"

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

bool isChosen(const LintArguments& arguments, const std::string& sweep)
{
    return arguments.sweeps.empty() || std::ranges::any_of(arguments.sweeps, [&sweep](const std::string& glob) {
               return matchesGlob(sweep, glob);
           });
}

bool hasSweep(const Dataset& dataset, const std::string& glob)
{
    const auto isNamed = [&glob](const std::string& name) { return matchesGlob(name, glob); };
    return std::ranges::any_of(
               dataset.lint.trees,
               [&](const auto& tree) { return std::ranges::any_of(tree->recipes.sweeps, isNamed, &Sweep::name); }) ||
           std::ranges::any_of(dataset.points, isNamed, resultSweepOf);
}

/// Samples of results may lie among recipes, and must not fail the check of a change to those.
PointList runsToCheck(PointList runs, const Dataset& dataset, const Invocation& invocation,
                      std::vector<Unchecked>& unchecked)
{
    const LintArguments& arguments = invocation.arguments.lint;

    const bool isOfAChange = !arguments.request.base.empty();
    const auto isOfRecipes = [isOfAChange](const SourceSummary& source) { return source.sweeps > 0 && isOfAChange; };
    const auto isNamed = [&](const Point* run) {
        return std::ranges::any_of(dataset.sources, [&](const SourceSummary& source) {
            return !isOfRecipes(source) && isFrom(*run, source.path);
        });
    };
    for (const SourceSummary& source : dataset.sources) {
        const std::size_t strays = source.samples + std::erase_if(runs, [&](const Point* run) {
                                       return isOfRecipes(source) && isFrom(*run, source.path) && !isNamed(run);
                                   });
        if (strays > 0) {
            unchecked.push_back(
                {{},
                 source.path,
                 "its " + counted(strays, "result") + " may be samples; name their files or folder too"});
        }
    }
    if (!arguments.sweeps.empty()) {
        std::erase_if(runs, [&arguments](const Point* run) {
            return !isChosen(arguments, resultSweepOf(*run)) &&
                   (!run->join || run->join->sweep == nullptr || !isChosen(arguments, run->join->sweep->name));
        });
    }
    return runs;
}

void keepChosen(const LintArguments& arguments, LintReport& report)
{
    std::erase_if(report.findings, [&](const Finding& finding) {
        return (!finding.isOnResults() && !isChosen(arguments, finding.sweep)) ||
               (!arguments.rules.empty() && std::ranges::none_of(arguments.rules, [&](const std::string& glob) {
                   return matchesGlob(finding.rule, glob);
               }));
    });
    std::erase_if(report.unchecked, [&](const Unchecked& unchecked) { return !isChosen(arguments, unchecked.sweep); });
    std::erase_if(report.covered, [&](const auto& entry) { return !isChosen(arguments, entry.first->name); });
}

} // namespace

ExitStatus runLint(const Invocation& invocation, Console console)
{
    const LintArguments& arguments = invocation.arguments.lint;
    if (arguments.explain) {
        return explain(*arguments.explain, console);
    }
    for (const std::string& id : arguments.rules) {
        if (std::ranges::none_of(allRules(), [&id](const Rule* rule) { return matchesGlob(rule->id, id); })) {
            return refuseRule(id, console);
        }
    }
    const auto loaded = loadForGood(invocation, Wanted::Recipes, console);
    const Dataset& dataset = *loaded;
    LintReport report = dataset.lint;
    for (const std::string& glob : arguments.sweeps) {
        if (!hasSweep(dataset, glob)) {
            return refuse("--sweep: there is no sweep '" + glob + "'", console);
        }
    }
    const auto points = pointsWanted(dataset, invocation);
    if (!points) {
        return refuse(points.error(), console);
    }
    const PointList runs = runsToCheck(configurationsMeeting(*points, invocation.options.filter.limits()), dataset,
                                       invocation, report.unchecked);
    const EvalList unjoined = dataset.unjoinedEvals(invocation.options.filter);
    std::vector<Finding> checks = checkResults(runs, dataset.resultConfigs, unjoined);
    // A waiver is not stale for runs that were left out.
    std::erase_if(
        checks, [&](const Finding& finding) { return !finding.isOnResults() && runs.size() < dataset.points.size(); });
    moveAll(checks, report.findings);
    putInOrder(report.findings);
    report.checkedRuns = runs.size();
    report.checkedEvals = evalsOf(runs).size() + unjoined.size();
    keepChosen(arguments, report);
    if (!arguments.diff) {
        print(lintReport(report, dataset.problems, invocation.arguments.format), invocation, console);
    } else if (const std::string patch = fixPatch(report, arguments.way, !arguments.rules.empty()); !patch.empty()) {
        console.out << patch;
    } else {
        console.err << "sweepscope: no mixed-* error or warning to fix; name a note with --rule\n";
    }
    return std::max(statusOf(dataset), report.count(Severity::Error) > 0 ? ExitStatus::Finding : ExitStatus::Fine);
}

} // namespace sweepscope
