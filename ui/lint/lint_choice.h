#pragma once

#include "core/lint/linter.h"

namespace sweepscope {

/// One row of the Lint page's tree, with all that it lies within. Its pointers lead into the page's dataset.
struct LintChoice {
    const LintedTree* tree = nullptr;
    const Sweep* sweep = nullptr;
    const Block* block = nullptr;
    const Finding* finding = nullptr;
    const Unchecked* unchecked = nullptr;
    const Problem* problem = nullptr;
};

} // namespace sweepscope
