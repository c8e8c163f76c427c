#include "core/lint/linter.h"

#include "core/base/text.h"
#include "core/lint/rule.h"

#include <algorithm>

namespace sweepscope {
namespace {

bool hasRecipesToCompare(const Block& block)
{
    std::size_t recipes = 0;
    for (const Arm& arm : block.arms) {
        recipes += arm.recipes.size();
    }
    return recipes > 1;
}

void putGravestFirst(std::vector<Finding>& findings)
{
    std::ranges::stable_sort(findings, {}, &Finding::severity);
}

} // namespace

std::size_t LintReport::count(Severity severity) const
{
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

void LintReport::append(const LintReport& other)
{
    findings.insert(findings.end(), other.findings.begin(), other.findings.end());
    unchecked.insert(unchecked.end(), other.unchecked.begin(), other.unchecked.end());
    sweeps += other.sweeps;
    comparedBlocks += other.comparedBlocks;
    putGravestFirst(findings);
}

LintReport lint(const RecipeTree& tree)
{
    LintReport report{{}, tree.unchecked, tree.sweeps.size(), 0};
    for (const Sweep& sweep : tree.sweeps) {
        for (const Block& block : sweep.blocks) {
            report.comparedBlocks += hasRecipesToCompare(block) ? 1U : 0U;
            for (const Rule* rule : {&mixedChatTemplate, &mixedTokenizer, &mixedHostTuning}) {
                if (auto finding = rule->check(block)) {
                    finding->rule = rule->id;
                    finding->sweep = sweep.name;
                    finding->block = block.name;
                    report.findings.push_back(std::move(*finding));
                }
            }
        }
    }
    putGravestFirst(report.findings);
    return report;
}

std::string severityCounts(const LintReport& report)
{
    std::vector<std::string> parts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        if (const std::size_t count = report.count(severity); count > 0) {
            parts.push_back(counted(count, name(severity)));
        }
    }
    return parts.empty() ? "no findings" : join(parts, ", ");
}

} // namespace sweepscope
