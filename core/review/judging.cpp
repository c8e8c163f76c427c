#include "core/review/judging.h"

#include "core/analysis/compare/likeness.h"
#include "core/analysis/compare/pairing.h"
#include "core/analysis/eval_join.h"
#include "core/analysis/recipe_join.h"
#include "core/lint/novelty.h"
#include "core/lint/result_checks.h"
#include "core/remote/published_evals.h"
#include "core/review/sign_off/checklist.h"
#include "core/support/lists.h"
#include "core/support/posix/system.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using Scope = ReviewFinding::Scope;

std::optional<std::string> blockNameOf(const Point& point)
{
    const bool isJoined = point.join && point.join->sweep != nullptr && point.join->block != nullptr;
    return isJoined ? std::optional(SweepBlock{point.join->sweep, point.join->block}.name()) : std::nullopt;
}

/// A run may also measure curves whose recipes the change leaves alone; their noise is not its fault. If that is all
/// that it measured, the change lies in what cannot be read, and everything counts.
void leaveOutUnchanged(Review& review)
{
    std::set<std::string> changed;
    std::ranges::transform(review.changed, std::inserter(changed, changed.end()), &SweepBlock::name);
    const auto isOfChanged = [&changed](const Point* point) {
        return changed.contains(blockNameOf(*point).value_or(""));
    };
    if (std::ranges::none_of(review.points, isOfChanged)) {
        return;
    }
    std::vector<std::string> names;
    const std::size_t count = std::erase_if(review.points, [&](const Point* point) {
        const auto name = blockNameOf(*point);
        if (!name || point->join->recipe == nullptr || !point->ok() || isOfChanged(point)) {
            return false;
        }
        addOnce(names, *name);
        return true;
    });
    if (count > 0) {
        review.notes.push_back(fmt::format("{} left out, as the change does not touch their recipes: {}.",
                                           counted(count, "result is", "results are"), joinAtMost(names, 4, "; ")));
    }
}

bool mayShareACurve(const Point& base, const Point& candidate, const IgnoredTraits& ignored)
{
    const auto agrees = [&](const Trait& trait) {
        const auto* label = std::get_if<Label>(&trait.field);
        if (label == nullptr || trait.kind != Trait::Kind::Curve || ignored.has(trait.field)) {
            return true;
        }
        const std::string one = lowercase(fileNameOf(base.label(*label).text()));
        const std::string other = lowercase(fileNameOf(candidate.label(*label).text()));
        return one.empty() || other.empty() || one == other;
    };
    return (workloadOf(base) == workloadOf(candidate) || ignored.has(Attribute::Workload) || hasMeasuredLengths(base) ||
            hasMeasuredLengths(candidate) || mayBeOneScenario(base, candidate)) &&
           std::ranges::all_of(allTraits(), agrees);
}

/// After a merge, a baseline holds the very run that is under review.
bool isOfOwnRun(const Point& point, const Review& review)
{
    return review.run() != nullptr && remote::isOfRun(point.label(Label::RunUrl).text(), review.run()->url);
}

/// A baseline holds every curve of a model.
PointList baselineFor(const Review& review, const Filter& filter, const IgnoredTraits& ignored)
{
    PointList samples;
    for (const PanelPoints& panel : groupIntoPanels(review.points)) {
        for (const auto& [key, members] : groupIntoSeries(panel.points, defaultSeriesFields())) {
            if (members.front()->ok() || members.front()->labels.has(Label::Model)) {
                samples.push_back(members.front());
            }
        }
    }
    PointList points = filter.select(review.published);
    std::erase_if(points, [&](const Point* point) {
        return std::ranges::none_of(samples, [&](const Point* each) { return mayShareACurve(*point, *each, ignored); });
    });
    return points;
}

void leaveOutOwnRun(Review& review)
{
    for (Point& point : review.baseline.points) {
        std::erase_if(point.evals, [&review](const Eval* eval) { return isOfOwnRun(eval->subject, review); });
        if (!isOfOwnRun(point, review)) {
            review.published.push_back(&point);
        }
    }
}

/// What the evals under review may be held to: those of their series, or else of their model and precision.
EvalList referencesFor(const Review& review, const IgnoredTraits& ignored)
{
    EvalList references;
    for (const Eval* own : review.evals) {
        const auto sharing = [&](std::initializer_list<Label> labels) {
            EvalList found;
            for (const Eval& eval : review.baseline.evals) {
                const auto agrees = [&](Label label) {
                    return ignored.has(label) || mayShare(eval.subject, own->subject, label);
                };
                if (eval.task == own->task && !eval.scores.empty() && !isOfOwnRun(eval.subject, review) &&
                    std::ranges::all_of(labels, agrees)) {
                    found.push_back(&eval);
                }
            }
            return found;
        };
        using enum Label;
        const EvalList ofSeries = sharing({Model, Precision, Hardware, Framework, Spec});
        for (const Eval* eval : ofSeries.empty() ? sharing({Model, Precision}) : ofSeries) {
            addOnce(references, eval);
        }
    }
    return references;
}

/// Returns the findings of a comparison that is not kept, as it has no curve.
std::vector<ComparedFinding> compareWithBaseline(Review& review, const Filter& filter, CompareOptions options)
{
    // A pull request sweeps only the curves that it changes.
    options.allowsMissingCurves = true;
    if ((review.points.empty() && review.evals.empty()) ||
        (review.baseline.points.empty() && review.baseline.evals.empty())) {
        return {};
    }
    const PointList all = Filter().select(review.baseline.points);
    Comparison comparison =
        compare({review.baselineName, &review.baseline, baselineFor(review, filter, options.ignored),
                 referencesFor(review, options.ignored)},
                {review.name, &review.results, review.points, review.evals}, options, all);
    review.accuracy = comparison.accuracy;
    if (!comparison.curves.empty()) {
        review.comparison = std::move(comparison);
        return {};
    }
    if (!review.points.empty()) {
        review.notes.push_back(fmt::format("The baseline, {}, has none of these curves, so no speed is compared: {}.",
                                           review.baselineName,
                                           whyUnpaired(all, review.points, options.ignored).clause));
    }
    return std::move(comparison.findings);
}

bool isTwin(const Finding& one, const Finding& other)
{
    return one.rule == other.rule && one.sweep == other.sweep && one.block == other.block;
}

void addRecipeFindings(Review& review)
{
    std::vector<const Finding*> joined;
    for (const Point* point : review.points) {
        for (const Finding* finding : point->join ? point->join->findings : std::vector<const Finding*>()) {
            addOnce(joined, finding);
        }
    }
    const auto add = [&](Finding finding, Scope scope) {
        const auto twin =
            std::ranges::find_if(joined, [&finding](const Finding* each) { return isTwin(*each, finding); });
        if (twin != joined.end()) {
            finding.points = (*twin)->points;
            joined.erase(twin);
        }
        review.findings.push_back({std::move(finding), scope});
    };
    if (review.headRecipes && review.baseRecipes) {
        LintReport fresh = *review.headRecipes;
        keepNewSince(fresh, *review.baseRecipes, review.mergeBase);
        for (Finding& finding : fresh.findings) {
            add(std::move(finding), Scope::Recipes);
        }
        for (const Finding& finding : review.headRecipes->findings) {
            const auto isOnIt = [&finding](const SweepBlock& block) { return block.isNamedBy(finding); };
            if (std::ranges::any_of(review.changed, isOnIt) && !isNewSince(finding, *review.baseRecipes)) {
                add(finding, Scope::Older);
            }
        }
    }
    for (const Finding* finding : joined) {
        const bool isNew = !review.baseRecipes || isNewSince(*finding, *review.baseRecipes);
        review.findings.push_back({*finding, isNew ? Scope::RecipesThatRan : Scope::Older});
    }
}

void addResultFindings(Review& review, const std::vector<ComparedFinding>& withoutCurves)
{
    if (!review.comparison) {
        for (Finding& finding : checkResults(review.points, review.results.resultConfigs, review.evals)) {
            if (finding.isOnResults()) {
                review.findings.push_back({std::move(finding), Scope::Results});
            }
        }
        for (const ComparedFinding& each : withoutCurves) {
            if (each.finding.evals.size() > 1 && each.whose == ComparedFinding::Whose::Candidate &&
                isAmong(each.finding.evals.back(), review.accuracy.base)) {
                review.findings.push_back({each.finding, Scope::Between});
            }
        }
        return;
    }
    constexpr std::array scopes{Scope::Between, Scope::Results, Scope::Older, Scope::Baseline};
    for (const ComparedFinding& each : review.comparison->findings) {
        if (each.finding.isOnResults()) {
            review.findings.push_back({each.finding, scopes.at(static_cast<std::size_t>(each.whose))});
        }
    }
}

} // namespace

void judge(Review& review, const Filter& asked, CompareOptions options)
{
    // Limits on what was measured are the comparison's to apply, so that a point which no longer meets them is seen.
    const Filter filter = asked.withoutLimits();
    options.limits = asked.limits();
    review.allowsMissing = options.allowsMissing;
    review.selected = filter.select(review.results.points);
    review.points = review.selected;
    if (review.points.empty() && !review.results.points.empty()) {
        review.problems.push_back({"the filter", {}, filter.whyNonePasses(Filter().select(review.results.points))});
    } else if (!filter.empty()) {
        review.notes.push_back(fmt::format("The results are filtered to {}.", filter.describe()));
    }
    leaveOutUnchanged(review);
    leaveOutOwnRun(review);
    review.evals = evalsOf(review.points);
    std::ranges::copy(review.results.unjoinedEvals(filter), std::back_inserter(review.evals));
    std::erase_if(review.evals, [](const Eval* eval) { return eval->isSubtask; });

    const std::vector<ComparedFinding> withoutCurves = compareWithBaseline(review, filter, options);
    if (!review.comparison && !options.limits.empty()) {
        review.notes.emplace_back("The limits bear only on a comparison, and there is none.");
    }
    addRecipeFindings(review);
    addResultFindings(review, withoutCurves);
    std::ranges::stable_sort(review.findings, {},
                             [](const ReviewFinding& each) { return std::pair(!each.isNew(), each.finding.rank()); });
    review.signOff = signOffOf(review);
}

} // namespace sweepscope
