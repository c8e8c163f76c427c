#pragma once

#include "core/analysis/dataset.h"

namespace sweepscope {

struct Snapshot {
    SnapshotSummary summary;
    std::vector<Point> points;
    std::vector<Eval> evals;
    LintReport lint;
    ResultConfig resultConfig;
    /// The parts that could not be read.
    std::vector<Problem> problems;
    /// The ids of the points that are not as they were saved.
    std::vector<std::string> editedPoints;
    /// Where its sources were, if it says and is on disk; and the SHA-256 of each, by its path from there.
    std::string sourceFolder;
    std::map<std::string, std::string> hashes;
};

bool isSnapshot(std::string_view text);

/// Fails for a damaged document, and for one of a newer schema.
Result<Snapshot> readSnapshot(std::string_view text, const SourceFile& file);

} // namespace sweepscope
