#pragma once

#include "core/review/sign_off/evidence.h"

#include <optional>

namespace sweepscope::sign_off {

/// An entry that the change adds to perf-changelog.yaml, which makes InferenceX run the sweeps that it names.
struct ChangelogEntry {
    /// Each may hold * and ?.
    std::vector<std::string> sweeps;
    /// Empty for all.
    std::vector<std::string> scenarios;
    std::string description;
    bool isAppendOnly = false;
    bool isEvalsOnly = false;

    bool names(const SweepBlock& curve) const;
};

/// A review as the checks see it.
class Submission {
public:
    explicit Submission(const Review& review);

    const Review& review() const { return *m_review; }
    bool isInferencex() const { return m_review->surroundings.has_value(); }
    /// Nothing is known in them outside InferenceX.
    const Surroundings& surroundings() const;

    /// Both are empty where the recipes could not be read.
    const LintReport& base() const;
    const LintReport& head() const;
    /// The head's curves that changed, were measured or are named in the changelog: a change may lie in a file that no
    /// recipe is read from.
    const std::vector<SweepBlock>& curves() const { return m_curves; }
    /// Why the recipes can settle nothing, if so.
    std::optional<Evidence> withoutCurves() const;
    /// The same, for a check that needs results too.
    std::optional<Evidence> withoutResultsOrCurves() const;

    const std::vector<ChangelogEntry>& changelog() const { return m_changelog; }
    /// Whether a new entry with this flag names the curve.
    bool isEnteredAs(bool ChangelogEntry::* flag, const SweepBlock& curve) const;

    /// It has points that are new or retuned; or edited ones, which the changelog has run again.
    bool asksForResults(const SweepBlock& curve) const;
    /// The change reaches it, as through a shared script, but does not submit it.
    bool isBystander(const SweepBlock& curve) const;
    /// The completed ones, whatever the filter.
    PointList resultsOf(const SweepBlock& curve) const;
    /// Why results that are not there may still exist, as a clause.
    std::optional<std::string> whyResultsMayCome() const;

    /// The merge base has no sweep of its model.
    bool isOfNewModel(const Sweep& sweep) const;
    /// Null if the merge base has none of that name.
    const Sweep* before(const Sweep& sweep) const;
    /// A file of InferenceX's checkout, which may be a folder of the repository.
    std::optional<std::string> fileIn(const LintReport& recipes, const std::string& path) const;

private:
    std::vector<ChangelogEntry> newEntries() const;
    bool isEntered(const SweepBlock& curve) const;

    const Review* m_review;
    std::vector<ChangelogEntry> m_changelog;
    std::vector<SweepBlock> m_curves;
};

const std::vector<Sweep>& sweepsOf(const LintReport& recipes);

/// As its master config writes it; empty if it has none.
std::string imageOf(const Sweep& sweep);

/// vLLM or SGLang, under any frontend.
bool hasOpenEngine(const Sweep& sweep);

} // namespace sweepscope::sign_off
