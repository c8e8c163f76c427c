#pragma once

#include "core/model/point.h"

#include <optional>
#include <vector>

namespace sweepscope {

/// One figure of a task.
struct Score {
    /// As lm-eval spells it: "exact_match,strict-match", or "acc" where there is no filter.
    Symbol metric;
    double value = 0;
    std::optional<double> error = {};
    Better better = Better::Higher;

    /// Of the samples that were answered rightly, as against a perplexity or an F1.
    bool isShare() const;
    /// "95.5%", or "5.61" for what is no share.
    std::string text() const;
};

/// The result of one accuracy task on one deployment.
struct Eval {
    Symbol task;
    /// The first is the one that counts. There is none if the eval broke.
    std::vector<Score> scores = {};
    std::optional<int> samples = {};
    /// Its group has a score too, and only that is judged.
    bool isSubtask = false;
    /// What it was measured on and where it is saved, with no measurement. Its settings are the eval's conditions.
    Point subject = {};
    /// For a score in the row of a run, the number of that run in their file.
    std::optional<int> ownRecord = {};
    std::optional<Cited> floor = {};
    /// The best other eval of its run that it can be compared with; may be null.
    const Eval* sibling = nullptr;
    bool isJoined = false;
    /// It is joined to no point, and its deployment was evaluated again on a later day.
    bool isSuperseded = false;
    /// Results are open, and none is of its model: InferenceX's API gives the evals of all models at once.
    bool isOfOtherModel = false;

    /// Null if it has none of that metric.
    const Score* find(Symbol metric) const;
    /// The recorded one; or, for a share without it, the binomial one.
    std::optional<double> errorOf(const Score& score) const;
    /// "95.5% ± 0.6", or "broke".
    std::string result() const;
    /// "gsm8k 95.5% ± 0.6"
    std::string text() const;
    /// The first score that is held to the floor and lies below it; may be null.
    const Score* belowFloor() const;
};

using EvalList = std::vector<const Eval*>;

/// The names of the settings under which a task was run.
namespace eval_conditions {
inline constexpr std::string_view shots = "shots";
/// "none", or how many samples or what share of them was taken.
inline constexpr std::string_view limit = "limit";
inline constexpr std::string_view chatTemplate = "chat_template";
inline constexpr std::string_view taskVersion = "task_version";
} // namespace eval_conditions

/// Puts the score that counts first: strict match, then accuracy, then the rest in their order.
void putLeadFirst(std::vector<Score>& scores);

/// Those that are joined to these points, each once.
EvalList evalsOf(const PointList& points);

/// The points, and then what the evals were measured on: all that has a source and labels.
PointList withSubjects(PointList points, const EvalList& evals);

/// Two scores of one task and metric.
struct ScoreChange {
    const Score* from = nullptr;
    const Score* to = nullptr;
    /// Two standard errors of the difference.
    double margin = 0;
    /// An eval tells neither its error nor its samples, and `margin` is that of a hundred.
    bool isMarginAssumed = false;

    /// Above 0 for a change to the better.
    double gain() const { return (to->value - from->value) * (to->better == Better::Lower ? -1 : 1); }
    bool isLoss() const { return gain() < -margin; }
    bool isGain() const { return gain() > margin; }
};

/// Fails with a clause where the two ran under other conditions, or have no metric in common. They are of one task.
Outcome<ScoreChange> changeBetween(const Eval& from, const Eval& to);

} // namespace sweepscope
