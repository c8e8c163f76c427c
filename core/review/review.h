#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/review/point_change.h"
#include "core/review/surroundings.h"

namespace sweepscope {

struct ReviewFinding {
    /// The first four are new with the change. `RecipesThatRan` is for what the head has mended since the run.
    enum class Scope : std::uint8_t { Recipes, RecipesThatRan, Results, Between, Older, Baseline };

    Finding finding;
    Scope scope = Scope::Recipes;

    bool isNew() const { return scope < Scope::Older; }
};

/// Something that a reviewer must confirm.
struct SignOffFact {
    /// An `Open` one is for a person to judge.
    enum class State : std::uint8_t { Holds, Fails, NotChecked, Open };
    enum class Kind : std::uint8_t { Mechanical, Partial, Human };
    /// A fact that fails with `Gating` fails the review, too.
    enum class Weight : std::uint8_t { Advisory, Required, Gating };

    /// As in JSON.
    std::string_view id;
    /// In InferenceX's checklist, where several facts may share one; empty elsewhere.
    std::string_view number;
    std::string_view claim;
    Kind kind = Kind::Mechanical;
    Weight weight = Weight::Required;
    State state = State::NotChecked;
    /// The first of the evidence, as a sentence.
    std::string detail = {};
    /// Clauses, the gravest first.
    std::vector<std::string> evidence = {};
};

/// What is known of one change. Its parts point into each other, so it stays where it was made.
struct Review {
    /// "acme/bench#12"; or the head, for a local change.
    std::string name;
    /// Of the pull request; empty for a local change.
    std::string title;
    std::string url;
    /// Before a file's path, it links to that at the head.
    std::string filesUrl;
    /// Commits. The head is empty for files on disk.
    std::string mergeBase;
    std::string head;

    /// Nothing where the recipes could not be read.
    std::optional<LintReport> baseRecipes;
    std::optional<LintReport> headRecipes;
    /// Only where the results are of another commit than the head.
    std::optional<LintReport> recipesThatRan;
    std::vector<SweepBlock> changed;
    PointChanges planned;
    /// The change brings a file that cannot be read, whose curves then seem to be gone.
    bool breaksARecipe = false;
    /// Only where InferenceX's sign-off holds.
    std::optional<Surroundings> surroundings;

    /// What each side is joined to, as SideChoice::recipes takes it.
    std::string recipesOfResults;
    std::string recipesOfBaseline;
    Dataset results;
    /// Those of the results that pass the filter, and those of them that are under review.
    PointList selected;
    PointList points;
    /// Those of these points, and those that are joined to none.
    EvalList evals;
    Dataset baseline;
    /// Its points but those of the run under review.
    PointList published;
    bool allowsMissing = false;
    std::string baselineName;
    std::optional<Comparison> comparison;
    /// Also where there is no comparison: a new curve's eval is held to those of its model.
    AccuracyComparison accuracy;

    /// The new before the older, and then the gravest first.
    std::vector<ReviewFinding> findings;
    std::vector<SignOffFact> signOff;
    /// On what was and was not reviewed, each a sentence.
    std::vector<std::string> notes;
    /// What could not be fetched or read.
    std::vector<Problem> problems;

    Review() = default;
    Review(const Review&) = delete;
    Review& operator=(const Review&) = delete;

    /// Null unless the results are those of one fetched run.
    const FetchedRun* run() const;
    std::size_t newErrors() const;
    bool hasRegression() const;
    /// The results lack what the baseline has, so that a regression there would go unseen.
    bool hasGaps() const { return comparison && comparison->isIncomplete; }
    /// A changed curve has no result or no eval, and that is not allowed.
    bool lacksEvidence() const;
    bool fails() const { return newErrors() > 0 || hasRegression() || lacksEvidence(); }
};

} // namespace sweepscope
