#pragma once

#include "core/analysis/dataset.h"

namespace sweepscope {

struct SnapshotRequest {
    std::string path;
    Statements statements;
    /// Error text may quote a private dataset.
    bool withholdErrors = false;
    /// Regular expressions that nothing in the file may match.
    std::vector<std::string> denied;
};

struct SaveFailure {
    std::string message;
    /// A denied pattern matched, as against the request or a file being at fault.
    bool isDenied = false;
};

Outcome<void> checkPatterns(const std::vector<std::string>& patterns);

/// Writes `points`, which are of `dataset`, atomically; the same input gives the same bytes. Returns what was redacted.
tl::expected<std::vector<std::string>, SaveFailure> saveSnapshot(const Dataset& dataset, PointList points,
                                                                 const SnapshotRequest& request);

} // namespace sweepscope
