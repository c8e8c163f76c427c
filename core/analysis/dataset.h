#pragma once

#include "core/analysis/view.h"
#include "core/curves/filter.h"
#include "core/lint/linter.h"
#include "core/model/assignment.h"
#include "core/model/eval.h"
#include "core/readers/fetch_manifest.h"
#include "core/readers/tables/choices.h"

#include <set>

namespace sweepscope {

/// What one path that the user opened turned out to hold.
struct SourceSummary {
    std::string path;
    std::size_t points = 0;
    std::size_t sweeps = 0;
    std::size_t problems = 0;
    /// Results among its recipes that were not loaded, as nothing says that they are more than samples.
    std::size_t samples = 0;
    std::size_t evals = 0;
};

/// What the author of a snapshot says of it.
struct Statements {
    std::vector<std::string> notes;
    std::vector<std::string> claims;
    std::vector<std::string> nonClaims;

    /// Leaves out what is here already.
    void add(const Statements& more);
    /// Each with its kind in front.
    std::vector<std::string> lines() const;
    bool operator==(const Statements&) const = default;
};

struct SnapshotSummary {
    std::string path;
    Statements statements;
    /// The files that could not be read in full when it was saved.
    std::size_t unreadFiles = 0;
    bool isIntact = true;
    View view = {};
};

/// Everything that is open. It is built once and then shared as a constant.
struct Dataset {
    // Its points and findings point to each other, which a move keeps good and a copy would not.
    Dataset() = default;
    Dataset(Dataset&&) = default;
    Dataset& operator=(Dataset&&) = default;
    Dataset(const Dataset&) = delete;
    Dataset& operator=(const Dataset&) = delete;
    ~Dataset() = default;

    std::vector<SourceSummary> sources;
    std::vector<Point> points;
    std::vector<Eval> evals;
    LintReport lint;
    /// The findings on the points themselves, the gravest first.
    std::vector<Finding> checks;
    std::vector<ResultConfig> resultConfigs;
    HardwareTable hardware;
    std::vector<Problem> problems;
    /// Files found in folders that are neither results nor YAML.
    std::vector<std::string> skippedFiles;
    /// Remarks on how it was read that are no fault of any file.
    std::vector<std::string> notices;
    std::vector<ColumnQuestion> questions;
    /// Files of a live folder that are still being written.
    std::vector<std::string> awaitedFiles;
    std::vector<SnapshotSummary> snapshots;
    /// Of the fetched folders among the sources.
    std::vector<FetchManifest> fetches;

    /// The problems, and then the columns that were left out.
    std::vector<Problem> problemsAndQuestions() const;
    /// How many files were not read in full, now or when a snapshot was saved.
    std::size_t unreadFiles() const;
    /// Those on recipes and those on results, the gravest first.
    std::vector<const Finding*> findings() const;
    /// The evals that no point has, but for those that are superseded or of another model.
    EvalList unjoinedEvals(const Filter& filter = {}) const;
    /// Of all snapshots.
    Statements statements() const;
    /// Those that some point has. It goes through all of them, so it is not for the GUI thread.
    std::set<Metric> metrics() const;
};

/// What `completePoints` needs besides the dataset.
struct Completion {
    std::vector<LabelPattern> patterns = {};
    std::vector<Assignment> assignments = {};
    Slo slo = {};
    std::vector<Point> evalSubjects = {};
    std::vector<PowerLog> powerLogs = {};
};

/// The steps that need all points at once, or the user's word: one point for each run, unique ids, patterns and
/// assignments, lengths from measured means, power, goodput, derived metrics, series, the joins to recipes and evals,
/// and the checks on results.
void completePoints(Dataset& dataset, Completion completion = {});

} // namespace sweepscope
