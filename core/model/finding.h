#pragma once

#include "core/model/location.h"

#include <array>
#include <optional>
#include <vector>

namespace sweepscope {

struct Block;
struct Eval;
struct LintedTree;
struct Point;
struct Recipe;
struct Sweep;
enum class Measured : std::uint8_t;

using RecipeList = std::vector<const Recipe*>;

enum class Severity : std::uint8_t { Error, Warning, Note };

inline constexpr std::array allSeverities{Severity::Error, Severity::Warning, Severity::Note};

inline std::string_view name(Severity severity)
{
    constexpr std::array names{"error", "warning", "note"};
    return names.at(static_cast<std::size_t>(severity));
}

/// The recipes that share one value.
struct Side {
    std::string value;
    RecipeList recipes;
    std::vector<Location> locations;
};

/// A setting on which the recipes of a block disagree.
struct Difference {
    /// "The container"
    std::string subject;
    /// Else it is a key that .sweepscope.yaml names.
    std::optional<Measured> setting;
    std::string key;
    Severity severity = Severity::Error;
    /// The smallest first.
    std::vector<Side> sides;

    /// Null for a recipe that does not record the setting.
    const Side* sideOf(const Recipe* recipe) const;
};

/// A finding on recipes points into `origin`, which the report that holds it keeps alive. One on results has no
/// origin, and points into its dataset.
struct Finding {
    std::string_view rule;
    Severity severity = Severity::Error;
    /// The points that it concerns measure something else than their neighbours, so a front breaks there.
    bool setsPointsApart = false;
    std::string sweep;
    /// Empty if it is about the sweep as a whole.
    std::string block;
    std::string message;
    /// Never empty. The odd ones out come first.
    std::vector<Location> locations;
    /// The reason, if it is waived.
    std::optional<std::string> waiver;
    /// The ids of the open points that it concerns.
    std::vector<std::string> points;

    const LintedTree* origin = nullptr;
    const Block* curve = nullptr;
    RecipeList recipes;
    /// For the mixed-* rules.
    std::vector<Difference> differences;
    /// What it rests on, without paths or lines: a finding is new if it has evidence that an earlier one lacked.
    std::vector<std::string> evidence;

    /// For a finding on results, the worst first.
    std::vector<const Point*> runs;
    /// Where those disagree on a setting, the runs of each value.
    std::vector<std::vector<const Point*>> camps;

    /// For a finding on accuracy. Its runs are those that these are joined to, and may be none.
    std::vector<const Eval*> evals;

    /// As against recipes, or a waiver.
    bool isOnResults() const { return !runs.empty() || !evals.empty(); }
    /// Its first run, or what its first eval was measured on. Only for one on results.
    const Point& subject() const;
    /// "SWEEP, BLOCK"
    std::string where() const { return block.empty() ? sweep : sweep + ", " + block; }
    /// Lower for the graver, and highest for the waived.
    std::pair<bool, Severity> rank() const { return {waiver.has_value(), severity}; }
    bool isStanding(Severity level) const { return severity == level && !waiver; }
};

/// What the open recipes say of a point. Its pointers lead into the lint report of the point's dataset.
struct RecipeJoin {
    /// Null where the join is ambiguous.
    const Sweep* sweep = nullptr;
    const Block* block = nullptr;
    /// Also null where the arm's recipe is missing or not checked.
    const Recipe* recipe = nullptr;
    /// What fits equally well, where it is ambiguous.
    std::vector<std::string> candidates;
    /// The point ran on another image than the sweep names, so it may be older or newer than the recipe.
    bool hasOtherImage = false;
    std::vector<const Finding*> findings;
};

} // namespace sweepscope
