#include "core/lint/linter.h"

#include "core/lint/rule.h"
#include "core/lint/waivers.h"
#include "core/recipes/documents.h"
#include "core/recipes/file_kinds.h"
#include "core/support/lists.h"
#include "core/support/parallel.h"
#include "core/support/text.h"
#include "core/support/yaml/parser.h"

namespace sweepscope {
namespace {

void inspect(const Sweep& sweep, const LintConfig& config, const Sweep* before, LintReport& report)
{
    static const Block wholeSweep;
    ArmOmissions omissions;
    for (const Rule* rule : allRules()) {
        if (!rule->check || (rule->isOfSignOff && !config.signOff.value_or(sweep.signOff.isRequired))) {
            continue;
        }
        for (const Block& block :
             rule->scope == Rule::Scope::Sweep ? std::span(&wholeSweep, 1) : std::span(sweep.blocks)) {
            Inspection inspection(*rule, sweep, block, config, before);
            rule->check(inspection);
            std::ranges::move(inspection.findings(), std::back_inserter(report.findings));
            std::ranges::copy(inspection.omissions(), std::back_inserter(omissions));
        }
    }
    report.covered[&sweep] = accountFor(sweep, omissions, report.unchecked);
}

const Sweep* namesakeIn(const LintedTree* tree, const Sweep& sweep)
{
    if (!tree) {
        return nullptr;
    }
    const auto found = std::ranges::find(tree->recipes.sweeps, sweep.name, &Sweep::name);
    return found == tree->recipes.sweeps.end() ? nullptr : &*found;
}

void applySeverities(const LintConfig& config, std::vector<Finding>& findings)
{
    for (const auto& [rule, severity] : config.severities) {
        if (!severity) {
            std::erase_if(findings, [id = rule](const Finding& finding) { return finding.rule == id; });
            continue;
        }
        for (Finding& finding : findings) {
            if (finding.rule != rule) {
                continue;
            }
            finding.severity = *severity;
            for (Difference& difference : finding.differences) {
                difference.severity = *severity;
            }
        }
    }
}

/// At the linted root, or else in the checkout of the first sweep, where that lies deeper.
std::optional<std::string> configPathOf(const LintedTree& tree, const Documents& documents)
{
    const auto& sweeps = tree.recipes.sweeps;
    for (const std::string& folder : {std::string(), sweeps.empty() ? "" : checkoutOf(sweeps.front().origin)}) {
        if (std::string path = folder + std::string(configFileName); documents.has(path)) {
            return path;
        }
    }
    // A file that is named alone is a tree of its own, but may have a config beside it.
    const std::string beside(configFileName);
    return !tree.source.file.empty() && tree.source.tree->read(beside) ? std::optional(beside) : std::nullopt;
}

/// InferenceX keeps them in evals/thresholds.yaml, or at one time in JSON.
void readCheckoutFloors(LintedTree& tree, Documents& documents)
{
    const auto& paths = tree.source.tree->paths();
    const auto found = std::ranges::find_if(paths, [](const std::string& path) {
        return isOneOf(lastComponents(path, 2), {"evals/thresholds.yaml", "evals/thresholds.json"});
    });
    const TextFilePtr file = found == paths.end() ? nullptr : documents.text(*found);
    if (!file) {
        return;
    }
    const std::string shown = tree.source.tree->displayPath(*found);
    if (const auto root = yaml::parse(file->text(), shown)) {
        tree.config.checkoutFloors = AccuracyFloors::read(**root, shown, tree.recipes.problems);
        tree.config.checkoutFloors.setForOtherTasks(
            {AccuracyFloors::usualFloor, "the default of " + std::string(fileNameOf(shown))});
    } else {
        tree.recipes.problems.push_back(root.error());
    }
    tree.recipes.files.push_back(file);
}

} // namespace

void putInOrder(std::vector<Finding>& findings)
{
    std::ranges::stable_sort(findings, {}, &Finding::rank);
}

std::size_t LintReport::count(Severity severity) const
{
    return static_cast<std::size_t>(
        std::ranges::count_if(findings, [severity](const Finding& finding) { return finding.isStanding(severity); }));
}

std::size_t LintReport::sweepCount() const
{
    std::size_t count = 0;
    for (const auto& tree : trees) {
        count += tree->recipes.sweeps.size();
    }
    return count;
}

Coverage LintReport::coverage() const
{
    Coverage all{covered.empty() ? checkedRuns : 0};
    for (const auto& [sweep, own] : covered) {
        all += own;
    }
    return all;
}

std::size_t LintReport::comparedBlocks() const
{
    std::size_t count = 0;
    for (const auto& tree : trees) {
        for (const Sweep& sweep : tree->recipes.sweeps) {
            count += static_cast<std::size_t>(
                std::ranges::count_if(sweep.blocks, [](const Block& block) { return block.recipes().size() > 1; }));
        }
    }
    return count;
}

void LintReport::append(LintReport other)
{
    std::ranges::move(other.findings, std::back_inserter(findings));
    std::ranges::move(other.unchecked, std::back_inserter(unchecked));
    std::ranges::move(other.trees, std::back_inserter(trees));
    covered.merge(other.covered);
    base = base.empty() ? other.base : base;
    olderFindings += other.olderFindings;
    putInOrder(findings);
}

LintedTree prepareTree(RecipeSource source, const Progress& progress)
{
    LintedTree tree{std::move(source), {}, {}, {}};
    tree.recipes = resolveSweeps(tree.source, progress);
    Documents documents(*tree.source.tree, tree.recipes.problems);
    const auto path = configPathOf(tree, documents);
    if (const TextFilePtr file = path && !tree.recipes.sweeps.empty() ? documents.text(*path) : nullptr) {
        tree.config = parseConfig(file, tree.source.tree->displayPath(file->path()), tree.recipes.problems);
        tree.recipes.files.push_back(file);
    }
    if (std::ranges::any_of(tree.recipes.sweeps, [](const Sweep& sweep) { return isMasterConfig(sweep.origin); })) {
        readCheckoutFloors(tree, documents);
    }
    return tree;
}

LintReport lint(std::shared_ptr<const LintedTree> tree, const LintedTree* base)
{
    LintReport report;
    report.unchecked = tree->recipes.unchecked;
    const std::vector<Sweep>& sweeps = tree->recipes.sweeps;
    std::vector<LintReport> parts(sweeps.size());
    forEachIndex(sweeps.size(), 4,
                 [&](std::size_t i) { inspect(sweeps[i], tree->config, namesakeIn(base, sweeps[i]), parts[i]); });
    for (LintReport& part : parts) {
        moveAll(part.findings, report.findings);
        moveAll(part.unchecked, report.unchecked);
        report.covered.merge(part.covered);
    }
    applyWaivers(*tree, report);
    applySeverities(tree->config, report.findings);
    for (Finding& finding : report.findings) {
        finding.origin = tree.get();
    }
    putInOrder(report.findings);
    report.trees.push_back(std::move(tree));
    return report;
}

std::string severityCounts(const std::vector<const Finding*>& findings)
{
    std::vector<std::string> parts;
    std::size_t waived = findings.size();
    for (const Severity severity : allSeverities) {
        const auto stands = [severity](const Finding* finding) { return finding->isStanding(severity); };
        if (const auto count = static_cast<std::size_t>(std::ranges::count_if(findings, stands)); count > 0) {
            parts.push_back(counted(count, name(severity)));
            waived -= count;
        }
    }
    if (waived > 0) {
        parts.push_back(counted(waived, "waived", "waived"));
    }
    return parts.empty() ? "no findings" : join(parts, ", ");
}

std::string severityCounts(const LintReport& report)
{
    std::vector<const Finding*> findings;
    findings.reserve(report.findings.size());
    for (const Finding& finding : report.findings) {
        findings.push_back(&finding);
    }
    return severityCounts(findings);
}

} // namespace sweepscope
