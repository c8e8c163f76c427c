#pragma once

#include "core/lint/linter.h"

namespace sweepscope {

/// One curve of a sweep.
struct SweepBlock {
    const Sweep* sweep = nullptr;
    const Block* block = nullptr;

    /// "SWEEP, BLOCK", as a finding names it.
    std::string name() const { return sweep->name + ", " + block->name; }
    bool isNamedBy(const Finding& finding) const;
};

/// Whether InferenceX's sign-off holds for these recipes.
bool isHeldToSignOff(const LintReport& report);

std::vector<SweepBlock> blocksOf(const LintReport& report);

/// Those of `after` that would not run as they did in `before`, new ones included. Both are of one tree.
std::vector<SweepBlock> changedBlocks(const LintReport& before, const LintReport& after);

} // namespace sweepscope
