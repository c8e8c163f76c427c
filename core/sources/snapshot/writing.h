#pragma once

#include "core/analysis/dataset.h"
#include "core/sources/privacy/disclosure.h"

namespace sweepscope {

struct SnapshotRequest {
    std::string path;
    Statements statements;
    Disclosure disclosure = {};
    /// The points have passed it. It chooses among the evals that no point has.
    Filter filter = {};
};

struct SaveFailure {
    std::string message;
    /// A denied pattern matched, as against the request or a file being at fault.
    bool isDenied = false;
};

/// Writes `points`, which are of `dataset`, atomically; the same input gives the same bytes. Returns what was redacted.
tl::expected<std::vector<std::string>, SaveFailure> saveSnapshot(const Dataset& dataset, PointList points,
                                                                 const SnapshotRequest& request);

} // namespace sweepscope
