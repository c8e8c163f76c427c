#pragma once

#include "core/lint/finding.h"

namespace sweepscope {

struct LintReport {
    /// The gravest first.
    std::vector<Finding> findings;
    std::vector<Unchecked> unchecked;
    std::size_t sweeps = 0;
    /// Blocks with at least two recipes to compare.
    std::size_t comparedBlocks = 0;

    std::size_t count(Severity severity) const;
    void append(const LintReport& other);
};

LintReport lint(const RecipeTree& tree);

/// "2 errors, 1 warning", or "no findings".
std::string severityCounts(const LintReport& report);

} // namespace sweepscope
