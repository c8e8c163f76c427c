#pragma once

#include "core/lint/linter.h"
#include "core/results/assignment.h"
#include "core/results/hardware_table.h"

namespace sweepscope {

/// What one path that the user opened turned out to hold.
struct SourceSummary {
    std::string path;
    std::size_t points = 0;
    std::size_t sweeps = 0;
    std::size_t problems = 0;
};

/// Everything that is open. It is built once and then shared as a constant.
struct Dataset {
    std::vector<SourceSummary> sources;
    std::vector<Point> points;
    LintReport lint;
    HardwareTable hardware;
    std::vector<Problem> problems;
    /// Files found in folders that are neither results nor YAML.
    std::vector<std::string> skippedFiles;
    /// Remarks on how it was read that are no fault of any file.
    std::vector<std::string> notices;
};

/// The steps that need all points at once, or the user's word: unique ids, folder names, assignments, lengths from
/// measured means, derived metrics, and the join to recipes.
void completePoints(Dataset& dataset, const std::vector<Assignment>& assignments);

} // namespace sweepscope
