#pragma once

#include "core/model/eval.h"
#include "core/readers/tables/columns.h"

namespace sweepscope {

struct RowContents {
    /// What the row says was run, even if it measured no speed.
    Point run;
    bool hasSpeed = false;
    /// Without their subject, which is that run.
    std::vector<Eval> evals = {};
    /// Of a cell of accuracy, which costs nothing but itself.
    std::string fault = {};
};

/// What a row of a typed table holds, or the cell that is at fault. A subtitle or a total holds nothing.
Outcome<RowContents> contentsOf(const GridRow& row, const Layout& layout);

} // namespace sweepscope
