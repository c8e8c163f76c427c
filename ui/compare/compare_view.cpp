#include "ui/compare/compare_view.h"

#include "core/analysis/compare/arms.h"
#include "core/analysis/compare/sides.h"
#include "core/analysis/compare/summary.h"
#include "core/render/text/arms_report.h"
#include "core/render/text/comparison_digest.h"
#include "core/render/text/comparison_tables.h"
#include "core/sources/side_loading.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "ui/theme/severity_look.h"
#include "ui/workspace/freed_aside.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

bool holdsResults(const SourceSummary& source)
{
    return source.points + source.evals > 0;
}

std::shared_ptr<const Dataset> datasetOfSide(const SideChoice& side, const LoadRequest& request,
                                             const CompareView& view, const CompareView& before)
{
    if (!side.isReadAlone()) {
        return view.dataset;
    }
    for (const std::size_t i : {0U, 1U}) {
        const SideChoice& old = i == 0 ? before.choice.base : before.choice.candidate;
        if (before.dataset == view.dataset && before.sides.at(i) &&
            std::tie(old.sources, old.recipes, old.retainedAs) ==
                std::tie(side.sources, side.recipes, side.retainedAs)) {
            return before.sides.at(i);
        }
    }
    // Its own recipes replace those that are open.
    LoadRequest own = request;
    own.paths.clear();
    for (const SourceSummary& source : view.dataset->sources) {
        own.paths.insert(own.paths.end(), holdsResults(source) ? 1 : 0, source.path);
    }
    Progress progress;
    return freedAside(loadSide(std::move(own), side, progress));
}

std::vector<std::string> datesOf(const Dataset& dataset, const SideChoice& side, const Filter& common)
{
    std::set<Symbol, std::greater<>> dates;
    std::set<std::pair<const SourceFile*, Symbol>> seen;
    for (const Point* point : common.withoutLimits().select(dataset.points)) {
        const auto holdsIt = [point](const std::string& path) { return isFrom(*point, path); };
        if (point->labels.has(Label::Date) &&
            seen.emplace(point->source.file.get(), point->label(Label::Date)).second &&
            (side.sources.empty() || std::ranges::any_of(side.sources, holdsIt))) {
            dates.insert(point->label(Label::Date));
        }
    }
    std::vector<std::string> texts;
    std::ranges::transform(dates, std::back_inserter(texts), &Symbol::text);
    return texts;
}

Table findingsTable(const Comparison& comparison)
{

    Table table{{"Severity", "Rule", "Of", "Finding"}, {}};
    for (const ComparedFinding& each : comparison.findings) {
        const Finding& finding = each.finding;
        table.rows.push_back({standingCell(finding), Cell::of(finding.rule), Cell::of(name(each.whose)),
                              Cell::of(finding.where() + ": " + paragraphOf(each).text)});
    }
    return table;
}

void digest(const Comparison& comparison, CompareView& view)
{
    view.why = whyOf(comparison);
    view.pairs = gravestFirst(comparison);
    view.changedPairs = view.pairs.size() -
                        static_cast<std::size_t>(std::ranges::count(view.pairs, Verdict::WithinNoise, &Pair::verdict));
    view.leadingMetrics = leadingMetricsOf(view.pairs);
    std::vector<std::size_t> firstPairs(comparison.curves.size(), SIZE_MAX);
    for (std::size_t i = view.pairs.size(); i-- > 0;) {
        firstPairs[view.pairs[i]->curve] = i;
    }
    std::ranges::transform(comparison.curves, std::back_inserter(view.curves),
                           [](const ComparedCurve& curve) { return &curve; });
    std::ranges::stable_sort(view.curves, {}, [&](const ComparedCurve* curve) {
        const std::size_t first = firstPairs[static_cast<std::size_t>(curve - comparison.curves.data())];
        // The chart opens on the curve of the first row.
        return std::tuple(first > 0, !curve->verdict, gravityOf(curve->verdict), first);
    });
    for (const ComparedCurve* curve : view.curves) {
        view.curveNames << plain(fmt::format("{}: {}", curve->verdict ? headline(*curve->verdict) : "No pair",
                                             curveNameIn(comparison, *curve)));
    }
    Table fronts = frontsTable(comparison.curves);
    for (std::size_t i = 0; i < fronts.rows.size(); ++i) {
        fronts.rows[i].front() = Cell::of(curveNameIn(comparison, comparison.curves[i]));
    }
    fronts.dropEmptyColumns();
    view.tables = {{"Fronts", comparison.pairs.size() == 1 ? Table() : std::move(fronts)},
                   {"Capacity", capacityTable(comparison)},
                   {"Accuracy", accuracyTable(comparison.accuracy)},
                   {"Differs", differencesTable(comparison)},
                   {"Unpaired", unpairedTable(comparison)},
                   {"Findings", findingsTable(comparison)}};
}

Outcome<Comparison> comparisonOf(const WorkspaceState& state, const CompareView& view)
{
    if (view.dataset->points.empty() && view.dataset->evals.empty()) {
        return failure(std::string("Open or paste two results to compare."));
    }
    if (state.review && !state.view.comparison && view.choice.isWithinOne()) {
        return failure(std::string("The review has no baseline with these curves, so nothing is compared."));
    }
    for (const auto& side : view.sides) {
        // Else a revision that is mistyped, or a baseline that has gone, would look like one that changes nothing.
        const auto isNew = [&view](const Problem& problem) { return !isAmong(problem, view.dataset->problems); };
        if (const auto problem = std::ranges::find_if(side->problems, isNew);
            problem != side->problems.end() && (side->points.empty() || side->lint.sweepCount() == 0)) {
            return failure(describe(*problem));
        }
    }
    return compareSides(*view.sides[0], *view.sides[1], view.choice, view.options,
                        Filter().select(view.dataset->points))
        .map_error([](const std::string& cause) {
            return capitalised(cause) + ". Open or paste another source, or choose a date or filter for each side.";
        });
}

} // namespace

CompareChoice sidesChosenIn(const Workspace& workspace)
{
    if (const std::optional<CompareChoice>& chosen = workspace.view().comparison) {
        return *chosen;
    }
    const Dataset& dataset = *workspace.dataset();
    std::vector<std::string> sources;
    for (const SourceSummary& source : dataset.sources) {
        if (dataset.points.empty() ? source.evals > 0 : source.points > 0) {
            sources.push_back(source.path);
        }
    }
    return sources.size() > 1 ? CompareChoice{{{sources[sources.size() - 2]}}, {{sources.back()}}} : CompareChoice();
}

CompareViewPtr makeCompareView(const WorkspaceState& state, CompareView asked, const CompareView& before)
{
    CompareView& view = asked;
    view.sides = {datasetOfSide(view.choice.base, state.sources, view, before),
                  datasetOfSide(view.choice.candidate, state.sources, view, before)};
    view.dates = {datesOf(*view.sides[0], view.choice.base, view.options.filter),
                  datesOf(*view.sides[1], view.choice.candidate, view.options.filter)};
    view.comparison = comparisonOf(state, view);
    if (view.comparison) {
        digest(*view.comparison, view);
    }
    const bool hasOwnCandidate = view.comparison && !view.choice.isWithinOne();
    view.tables["Arms"] =
        armsTable(armsOf(hasOwnCandidate ? view.comparison->candidate.points
                                         : view.options.filter.withoutLimits().select(view.dataset->points)));
    view.tables["Sign-off"] = state.review ? state.review->signOff : Table();
    return freedAside(std::move(view));
}

ViewCall callOfComparison(const CompareView& view, const Workspace& workspace)
{
    CompareChoice choice = view.choice;
    ViewCall call{
        workspace.request(), {view.options, workspace.view().presentation.annotations}, ViewCall::Command::Compare};
    for (const SourceSummary& source : view.dataset->sources) {
        if (isAmong(source.path, view.choice.base.sources) || isAmong(source.path, view.choice.candidate.sources)) {
            continue;
        }
        // Open recipes and evals serve both sides, and other results tell the noise.
        for (SideChoice* side : {&choice.base, &choice.candidate}) {
            if (source.points == 0 && source.sweeps + source.evals > 0 && !side->sources.empty() &&
                !side->isReadAlone()) {
                side->sources.push_back(source.path);
            }
        }
        if (source.points > 0 && !choice.base.sources.empty() && !choice.candidate.sources.empty()) {
            call.history.push_back(source.path);
        }
    }
    call.view.comparison = std::move(choice);
    return call;
}

} // namespace sweepscope
