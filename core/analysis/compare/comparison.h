#pragma once

#include "core/analysis/caveats.h"
#include "core/analysis/compare/accuracy.h"
#include "core/analysis/compare/capacity.h"
#include "core/analysis/compare/differences.h"
#include "core/analysis/compare/front_ratio.h"
#include "core/analysis/compare/judgement.h"
#include "core/analysis/compare/options.h"
#include "core/analysis/compare/pairing.h"
#include "core/curves/axis_choice.h"

namespace sweepscope {

/// The base or the candidate: some points of a dataset, which must outlive the comparison.
struct ComparedSide {
    /// It names no folder, as it goes into reports.
    std::string name;
    const Dataset* dataset = nullptr;
    PointList points;
    /// Those that count for it besides the evals of its points.
    EvalList evals = {};
};

/// One side's series on one workload.
struct ComparedFront {
    PanelKey panel;
    SeriesKey series;
    Front front;
    /// The size of its front of throughput against end-to-end latency, which is what InferenceX's sign-off counts.
    std::optional<std::size_t> latencyFrontSize;
};

struct ComparedCurve {
    /// InferenceX's sign-off asks for this many.
    static constexpr std::size_t wantedFrontSize = 5;

    /// Unique within its panel.
    std::string name;
    Axes axes;
    ComparedFront base;
    ComparedFront candidate;
    std::optional<FrontRatio> ratio = {};
    /// The sides did different work, and so it has no ratio.
    bool isUnlike = false;
    /// Nothing if it has no pair.
    std::optional<Verdict> verdict = {};
    std::size_t pairs = 0;
    /// Only under limits.
    std::optional<Capacity> capacity = {};
    /// With its model and workload.
    std::string fullName() const;
};

struct ComparedFinding {
    /// What lies `Between` the sides makes them not comparable; what `Both` have is nothing new.
    enum class Whose : std::uint8_t { Between, Candidate, Both, Base };

    Finding finding;
    Whose whose = Whose::Between;
    /// Where both have it, the finding is the candidate's, and these are the base's runs.
    PointList baseRuns = {};
};

std::string_view name(ComparedFinding::Whose whose);

struct Comparison {
    ComparedSide base;
    ComparedSide candidate;
    Verdict verdict = Verdict::NotComparable;
    /// Why, as it follows the verdict's headline.
    std::vector<std::string> sentences = {};
    /// How changes were told from noise, in a sentence or two.
    std::string method = {};
    std::vector<SetupDifference> differences = {};
    std::vector<Pair> pairs = {};
    std::vector<Unpaired> onlyBase = {};
    std::vector<Unpaired> onlyCandidate = {};
    /// What the candidate lacks or was left out, each a clause.
    std::vector<std::string> gaps = {};
    /// It has gaps that were not allowed, whatever else its verdict says.
    bool isIncomplete = false;
    /// In the order of the base's panels.
    std::vector<ComparedCurve> curves = {};
    /// The gravest first.
    std::vector<ComparedFinding> findings = {};
    std::vector<Caveat> caveats = {};
    std::vector<Limit> limits = {};
    AccuracyComparison accuracy = {};

    /// As they were in force, with the noise that was learnt.
    CompareOptions options = {};
    /// The movements that the verdict rests on, or else how little moved.
    std::vector<Change> changes = {};
    /// Where nothing pairs, the fields that keep it from doing so and can be ignored.
    std::vector<std::string> ignorable = {};

    PairList allPairs() const;
    /// Its sentences as one text, for the reader of a command's output.
    std::string grounds() const;
    /// Those after its headline.
    std::string summary() const;
    /// A regression, a gap, sides that are not comparable, or an error that the base does not have.
    bool fails() const;
};

/// Noise is learnt from `history`, where that has enough runs on consecutive days.
Comparison compare(ComparedSide base, ComparedSide candidate, const CompareOptions& options, const PointList& history);

} // namespace sweepscope
