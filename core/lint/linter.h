#pragma once

#include "core/lint/config.h"
#include "core/lint/coverage.h"
#include "core/recipes/resolve.h"

namespace sweepscope {

/// A resolved tree, with all that is needed to lint it again after an edit.
struct LintedTree {
    RecipeSource source;
    RecipeTree recipes;
    LintConfig config;
    /// From the repository's root to the linted one, with a slash, unless it is empty.
    std::string repositoryPrefix;
    /// The snapshot that it is from, if it is: then its files have no text, and its recipes only measured settings.
    std::string snapshot = {};
};

struct LintReport {
    /// The gravest first, and the waived last.
    std::vector<Finding> findings;
    std::vector<Unchecked> unchecked;
    std::vector<std::shared_ptr<const LintedTree>> trees;
    /// A snapshot does not keep this.
    std::map<const Sweep*, Coverage> covered;
    /// The revision since which findings are new, and how many older ones that leaves out.
    std::string base;
    std::size_t olderFindings = 0;
    /// Where findings on results have been added, the number of runs that were checked.
    std::size_t checkedRuns = 0;
    std::size_t checkedEvals = 0;

    /// Waived findings do not count.
    std::size_t count(Severity severity) const;
    std::size_t sweepCount() const;
    /// Of the recipes' points; or, where there are no recipes, of the runs.
    Coverage coverage() const;
    /// Blocks with at least two recipes to compare.
    std::size_t comparedBlocks() const;
    void append(LintReport other);
};

/// Resolves the source and reads its .sweepscope.yaml. What could not be read is among the problems of its `recipes`.
LintedTree prepareTree(RecipeSource source, const Progress& progress);

/// `base`, which may be null, is the tree before a change.
LintReport lint(std::shared_ptr<const LintedTree> tree, const LintedTree* base = nullptr);

/// The gravest first, and the waived last.
void putInOrder(std::vector<Finding>& findings);

/// "2 errors, 1 warning, 1 waived", or "no findings".
std::string severityCounts(const std::vector<const Finding*>& findings);
std::string severityCounts(const LintReport& report);

} // namespace sweepscope
