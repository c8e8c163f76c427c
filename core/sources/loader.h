#pragma once

#include "core/analysis/dataset.h"
#include "core/sources/recipe_loader.h"
#include "core/support/progress.h"

#include <cstdint>

namespace sweepscope {

class LoadCache;

/// What a caller is after. A source that holds none of it is a problem. The other kind is still read for the join,
/// but its faults are not held against the load.
enum class Wanted : std::uint8_t { Results, ResultsOrEvals, Recipes, Both };

struct LoadRequest {
    /// As openSource takes them.
    std::vector<std::string> paths;
    Wanted wanted = Wanted::Both;
    std::vector<Assignment> assignments;
    /// Laid over the built-in hardware table, in order.
    std::vector<std::string> hardwareFiles;
    LintRequest lint = {};
    /// Recipes that were linted elsewhere, to join the results to.
    LintReport linted = {};
    std::vector<LabelPattern> labelPatterns = {};
    TableChoices tables = {};
    /// Laid over `tables` for one of `paths`.
    std::map<std::string, TableChoices> tablesBySource = {};
    /// The text behind those of `paths` that were pasted.
    std::map<std::string, std::shared_ptr<const std::string>> pasted = {};
    /// Passed over where a folder holds it: the snapshot that is about to be written again.
    std::string ignoredFile = {};
    /// Of a snapshot that keeps a comparison, only this side; empty for both.
    std::string retainedAs = {};
    Slo slo = {};
    Prices prices = {};
    /// For sources that are watched. With it, a file that is still being written is awaited rather than a problem.
    std::shared_ptr<LoadCache> cache = {};
};

/// Reads what can be read and reports the rest as problems. It runs nothing and uses no network.
/// After a cancel the result is incomplete.
Dataset load(const LoadRequest& request, Progress& progress);

/// Where the user's own hardware constants are looked for.
std::string userHardwareFile();

} // namespace sweepscope
