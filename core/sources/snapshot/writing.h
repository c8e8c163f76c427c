#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/sources/privacy/disclosure.h"

namespace sweepscope {

struct SnapshotRequest {
    std::string path;
    Statements statements;
    Disclosure disclosure = {};
    /// It is kept as the default of whoever opens the snapshot.
    View view = {};
};

struct SaveFailure {
    std::string message;
    /// A denied pattern matched, as against the request or a file being at fault.
    bool isDenied = false;
};

/// What was redacted.
using Saved = tl::expected<std::vector<std::string>, SaveFailure>;

/// Writes the points and evals of `whole`, atomically; the same input gives the same bytes.
Saved saveSnapshot(const ComparedSide& whole, const SnapshotRequest& request);
/// Writes both sides, so that the snapshot opens as this comparison.
Saved saveSnapshot(const Comparison& comparison, SnapshotRequest request);

} // namespace sweepscope
