#include "core/analysis/caveats.h"

#include "core/analysis/recipe_join.h"
#include "core/analysis/search.h"
#include "core/curves/axis_choice.h"
#include "core/curves/repeats.h"
#include "core/model/derive.h"
#include "core/support/dates.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

std::vector<std::string> listOf(const std::set<std::string>& items)
{
    return {items.begin(), items.end()};
}

std::size_t countIf(const PointList& points, bool (*test)(const Point&))
{
    return static_cast<std::size_t>(std::ranges::count_if(points, [test](const Point* point) { return test(*point); }));
}

void addFailures(const Panel& panel, std::vector<Caveat>& caveats)
{
    std::vector<std::string> runs;
    for (const Point* point : panel.points) {
        if (point->ok()) {
            continue;
        }
        const bool isLodger = !workloadOf(*point).known();
        runs.push_back(isLodger ? fmt::format("{} (lengths not recorded)", fileNameOf(textOf(*point, Attribute::Path)))
                                : describeRun(*point));
    }
    if (!runs.empty()) {
        caveats.push_back(
            {true, fmt::format("{}: {}.", counted(runs.size(), "failed run"), joinAtMost(runs, 3, "; "))});
    }
}

void addDrawnLengths(const Panel& panel, std::vector<Caveat>& caveats)
{
    const auto input = medianOf(panel.points, Metric::MeanInputTokens);
    const auto output = medianOf(panel.points, Metric::MeanOutputTokens);
    if (panel.key.workload.lengthsAreMaxima && input && output) {
        caveats.push_back({false, fmt::format("Measured lengths are about {:.0f} in / {:.0f} out.", *input, *output)});
    }
}

void addResultFindings(const Panel& panel, std::vector<Caveat>& caveats)
{
    std::map<std::pair<bool, std::string_view>, std::set<const Point*>> runs;
    // They are faded, and have no mark.
    std::set<const Point*> outside;
    for (const auto& [key, marks] : panel.outside) {
        for (const Mark& mark : marks) {
            outside.insert(mark.repeats.begin(), mark.repeats.end());
        }
    }
    for (const Point* point : panel.points) {
        for (const Finding* finding : point->findings) {
            if (finding->severity != Severity::Note && point->ok() && !outside.contains(point)) {
                runs[{finding->waiver.has_value(), finding->rule}].insert(point);
            }
        }
    }
    std::vector<std::string> rules;
    rules.reserve(runs.size());
    for (const auto& [key, own] : runs) {
        rules.push_back(fmt::format("{} ({}{})", key.second, counted(own.size(), "run"), key.first ? ", waived" : ""));
    }
    if (!rules.empty()) {
        const bool isAllWaived = runs.begin()->first.first;
        caveats.push_back(
            {!isAllWaived, fmt::format("{}: {}.", isAllWaived ? "Results" : "Results marked △", join(rules, ", "))});
    }
}

void addExclusions(const Panel& panel, std::vector<Caveat>& caveats)
{
    for (const Exclusion& exclusion : panel.excluded) {
        if (exclusion.cause != Exclusion::Cause::Failed) {
            using enum Exclusion::Cause;
            caveats.push_back(
                {exclusion.cause == LacksAxis || exclusion.cause == LacksALimitsMetric,
                 fmt::format("{} {}: {}.", counted(exclusion.count, "point"),
                             exclusion.cause >= MissesALimit ? "on no front" : "left out", exclusion.reason)});
        }
    }
}

void addStaleness(const Panel& panel, std::vector<Caveat>& caveats)
{
    std::vector<std::pair<std::string, const Front*>> fronts;
    for (const Series& series : panel.series) {
        if (stalenessOf(series.front)) {
            fronts.emplace_back(panel.series.size() > 1 ? seriesName(series.key) : "", &series.front);
        }
    }
    addStaleFronts(fronts, caveats);
}

void addPooling(const Panel& panel, std::vector<Caveat>& caveats)
{
    std::size_t pooled = 0;
    for (const Series& series : panel.series) {
        for (const auto* marks : {&series.front.best, &series.front.dominated}) {
            pooled += static_cast<std::size_t>(std::ranges::count_if(*marks, [](const Mark& mark) {
                return mark.repeats.size() > 1 || mark.point().figures[Metric::Repeats] > 1;
            }));
        }
    }
    if (pooled > 0) {
        caveats.push_back({false, fmt::format("Repeats pooled at their median for {}.", counted(pooled, "point"))});
    }
}

void addUnevaluated(const Panel& panel, std::vector<Caveat>& caveats)
{
    std::vector<std::string> clauses;
    for (const Series& series : panel.series) {
        std::vector<std::string> topologies;
        for (const Mark& mark : series.front.best) {
            if (mark.point().lacksEval) {
                addOnce(topologies, mark.point().label(Label::Topology).text());
            }
        }
        if (!topologies.empty()) {
            clauses.push_back(squeezed(seriesName(series.key) + " " + joinAtMost(topologies, 3)));
        }
    }
    if (!clauses.empty()) {
        caveats.push_back({false, fmt::format("On a front, and never evaluated: {}.", joinAtMost(clauses, 3, "; "))});
    }
}

/// What a figure means where that depends on more than its metric.
void addAxisMeanings(const Panel& panel, std::vector<Caveat>& caveats)
{
    const auto isAnAxis = [&panel](Metric metric) { return panel.axes.x == metric || panel.axes.y == metric; };
    const bool showsGoodput = isAnAxis(Metric::Goodput) || isAnAxis(Metric::SloAttainment);
    std::set<std::string> tasks;
    std::set<std::string> slos;
    bool isAgentic = false;
    for (const Point* point : panel.points) {
        if (const Origin* origin = isAnAxis(Metric::Accuracy) ? originOf(*point, Metric::Accuracy) : nullptr) {
            tasks.insert(origin->detail.text());
        }
        if (showsGoodput && point->figures.has(Metric::Goodput)) {
            slos.insert(point->slo.empty() ? "limits that its tool did not record" : point->slo.text() + " ms");
        }
        isAgentic = isAgentic || (point->source.format->isOfInferencex && point->labels.has(Label::Scenario));
    }
    if (!tasks.empty()) {
        caveats.push_back({false, fmt::format("Accuracy is {}, of each point's deployment. Bars are one standard "
                                              "error; a difference within them is chance.",
                                              listed(listOf(tasks)))});
    }
    if (!slos.empty()) {
        caveats.push_back({slos.size() > 1, fmt::format("Goodput is under {}.", listed(listOf(slos)))});
    }
    if (isAgentic && panel.axes.x != agenticAxis) {
        const bool hasIt = medianOf(panel.points, agenticAxis).has_value();
        caveats.push_back({false, hasIt ? "InferenceX's dashboard keeps only the points that are also on the front of "
                                          "E2E-normalised interactivity."
                                        : "InferenceX's dashboard shows E2E-normalised interactivity, which these rows "
                                          "lack and percentiles cannot give."});
    }
}

void addInferences(const Panel& panel, std::vector<Caveat>& caveats)
{
    const std::initializer_list<std::pair<Field, std::string_view>> fields{{Metric::Isl, "lengths"},
                                                                           {Label::Hardware, "hardware"},
                                                                           {Label::Framework, "framework"},
                                                                           {Label::Precision, "precision"},
                                                                           {Label::Spec, "speculation"},
                                                                           {Metric::Gpus, "GPU count"},
                                                                           {Metric::Concurrency, "concurrency"}};
    const std::initializer_list<std::pair<Origin::Kind, std::string_view>> kinds{
        {Origin::Kind::FileName, "From file names"},
        {Origin::Kind::NearbyText, "From the text around the results"},
        {Origin::Kind::MeasuredMean, "From measured means"},
        {Origin::Kind::User, "Set by the user"}};
    std::set<std::pair<Origin::Kind, std::string_view>> found;
    for (const Point* point : panel.points) {
        for (const auto& [field, word] : fields) {
            if (const Origin* origin = originOf(*point, field);
                origin != nullptr && origin->kind != Origin::Kind::Recorded) {
                found.insert({origin->kind, word});
            }
        }
    }
    for (const auto& kind : kinds) {
        std::vector<std::string> affected;
        for (const auto& field : fields) {
            if (found.contains({kind.first, field.second})) {
                affected.emplace_back(field.second);
            }
        }
        if (!affected.empty()) {
            caveats.push_back({false, fmt::format("{}: {}.", kind.second, join(affected, ", "))});
        }
    }
}

void addRecipeFindings(const Panel& panel, std::vector<Caveat>& caveats)
{
    std::set<const Finding*> findings;
    for (const Point* point : panel.points) {
        for (const Finding* finding : point->join ? point->join->findings : std::span<const Finding* const>()) {
            findings.insert(finding);
        }
    }
    // In the report's order, so the gravest come first.
    std::map<std::string, std::vector<const Finding*>> bySweep;
    for (const Finding* finding : findings) {
        if (finding->severity != Severity::Note) {
            bySweep[finding->sweep].push_back(finding);
        }
    }
    for (const auto& [sweep, own] : bySweep) {
        std::vector<std::string> rules;
        for (const Finding* finding : own) {
            addOnce(rules, fmt::format("{}{}", finding->rule, finding->waiver ? " (waived)" : ""));
        }
        caveats.push_back({!own.front()->waiver, fmt::format("Recipes of {}: {}.", sweep, join(rules, ", "))});
    }
}

void addJoinDoubts(const Panel& panel, std::vector<Caveat>& caveats)
{
    if (const auto count = countIf(panel.points, [](const Point& point) { return point.join && !point.join->sweep; })) {
        caveats.push_back({true, fmt::format("{} not joined to a recipe: several fit.", counted(count, "point"))});
    }
    if (const auto count =
            countIf(panel.points, [](const Point& point) { return point.join && point.join->hasOtherImage; })) {
        caveats.push_back(
            {false, fmt::format("{} ran on another image than the open recipes name, which may have changed since.",
                                counted(count, "point"))});
    }
}

/// Findings that reach no point are on no panel, and would otherwise go unsaid.
void addUnjoinedFindings(const LintReport& lint, std::vector<Caveat>& caveats)
{
    std::vector<const Finding*> unjoined;
    std::vector<std::string> curves;
    for (const Finding& finding : lint.findings) {
        if (finding.points.empty() && finding.severity != Severity::Note && !finding.waiver) {
            unjoined.push_back(&finding);
            curves.push_back(fmt::format("{} in {}", finding.rule, finding.where()));
        }
    }
    if (!curves.empty()) {
        caveats.push_back({true, fmt::format("The open recipes have {} that no point is joined to: {}.",
                                             severityCounts(unjoined), joinAtMost(curves, 2, "; "))});
    }
}

void addGates(const Dataset& dataset, const std::vector<Panel>& panels, std::vector<Caveat>& caveats)
{
    for (const Point& gate : dataset.points) {
        const auto isOfItsModel = [&gate](const Panel& panel) { return panel.key.model == gate.label(Label::Model); };
        if (gate.bucket == Bucket::Correctness && gateOutcome(gate) != GateOutcome::Answered &&
            std::ranges::any_of(panels, isOfItsModel)) {
            const std::string& model = gate.label(Label::Model).text();
            const std::string& arm = gate.label(Label::Arm).text();
            addOnce(caveats,
                    {!gate.ok(), fmt::format("The correctness gate{}{} {}{}.", model.empty() ? "" : " of ", model,
                                             name(gateOutcome(gate)), arm.empty() ? "" : " for the arm " + arm)});
        }
    }
}

void addSearches(const Dataset& dataset, const std::vector<Panel>& panels, std::vector<Caveat>& caveats)
{
    for (const Panel& panel : panels) {
        for (const SearchState& state : searchesIn(dataset.points, panel.points)) {
            addOnce(caveats, {!state.hasAnswer(), state.sentence()});
        }
    }
}

void addFaultsOfSources(const Dataset& dataset, std::vector<Caveat>& caveats)
{
    if (const std::size_t count = dataset.unreadFiles(); count > 0) {
        caveats.push_back({true, fmt::format("{} could not be read in full.", counted(count, "file"))});
    }
    for (const ColumnQuestion& question : dataset.questions) {
        if (question.isADisagreement) {
            addOnce(caveats, {true, fmt::format("A table's column '{}' {}.", question.heading, question.doubt)});
        }
    }
    if (const auto count = std::ranges::count_if(dataset.questions,
                                                 [](const ColumnQuestion& each) { return each.keptAs.has_value(); })) {
        caveats.push_back({false, fmt::format("{} unclear, and only compared as written.",
                                              counted(static_cast<std::size_t>(count), "column is", "columns are"))});
    }
    if (!dataset.awaitedFiles.empty()) {
        caveats.push_back({true, fmt::format("{} not yet written in full.",
                                             counted(dataset.awaitedFiles.size(), "file is", "files are"))});
    }
    for (const SnapshotSummary& snapshot : dataset.snapshots) {
        if (!snapshot.isIntact) {
            caveats.push_back({true, fmt::format("{} was edited after it was saved.", fileNameOf(snapshot.path))});
        }
    }
    for (const FetchManifest& fetch : dataset.fetches) {
        for (const std::string& text : fetch.caveats) {
            addOnce(caveats, {true, text});
        }
    }
}

} // namespace

std::string ageOf(const Mark& mark, const std::optional<Staleness>& stale)
{
    return stale && isAmong(&mark, stale->marks)
               ? fmt::format("{}, against {}", mark.point().label(Label::Date).text(), dateOfDay(stale->newestDay))
               : "";
}

void addInventedFigures(const PointList& points, std::vector<Caveat>& caveats)
{
    if (std::ranges::any_of(points, &Point::illustrative)) {
        addOnce(caveats, {true, "Demo data: the accelerators are invented and the figures are illustrative."});
    }
    if (std::ranges::any_of(points, &Point::isSimulated)) {
        addOnce(caveats,
                {true, "Simulated: these points come from a model of an engine, and say nothing of real hardware."});
    }
}

void addStaleFronts(const std::vector<std::pair<std::string, const Front*>>& fronts, std::vector<Caveat>& caveats)
{
    std::vector<std::string> clauses;
    for (const auto& [name, front] : fronts) {
        if (const auto stale = stalenessOf(*front)) {
            clauses.push_back(fmt::format("{}{}{} of {} from {}{}, against {}", name, name.empty() ? "" : ", ",
                                          stale->marks.size(), front->best.size(), dateOfDay(stale->firstDay),
                                          stale->lastDay > stale->firstDay ? " to " + dateOfDay(stale->lastDay) : "",
                                          dateOfDay(stale->newestDay)));
        }
    }
    if (!clauses.empty()) {
        addOnce(caveats, {true, fmt::format("Front points weeks older than their series' newest run: {}.",
                                            joinAtMost(clauses, 3, "; "))});
    }
}

std::vector<Caveat> caveatsOf(const Panel& panel)
{
    std::vector<Caveat> caveats;
    for (const auto add :
         {addRecipeFindings, addResultFindings, addJoinDoubts, addFailures, addStaleness, addDrawnLengths,
          addExclusions, addUnevaluated, addAxisMeanings, addPooling, addInferences}) {
        add(panel, caveats);
    }
    std::ranges::stable_partition(caveats, &Caveat::isWarning);
    return caveats;
}

std::vector<Caveat> caveatsOf(const Dataset& dataset, const std::vector<Panel>& panels)
{
    std::vector<Caveat> caveats;
    std::set<std::string> citations;
    std::set<std::string> perRoleAxes;
    for (const Panel& panel : panels) {
        addInventedFigures(panel.points, caveats);
        for (const Metric axis : {panel.axes.x, panel.axes.y}) {
            for (const Point* point : panel.points) {
                if (const Cited* constant = constantFor(axis, *point, dataset.hardware)) {
                    citations.insert(constant->citation);
                }
            }
            if (axis == Metric::OutputTputPerDecodeGpu || axis == Metric::InputTputPerPrefillGpu) {
                perRoleAxes.emplace(info(axis).name);
            }
        }
    }

    addSearches(dataset, panels, caveats);
    addUnjoinedFindings(dataset.lint, caveats);
    addGates(dataset, panels, caveats);
    const auto saysTooLittle = [](const Eval* eval) {
        return !eval->isSubtask && !eval->subject.labels.has(Label::Topology);
    };
    if (const auto count = std::ranges::count_if(dataset.unjoinedEvals(), saysTooLittle);
        count > 0 && !panels.empty()) {
        caveats.push_back({false, counted(static_cast<std::size_t>(count), "eval fits", "evals fit") +
                                      " no deployment here, or several."});
    }
    addFaultsOfSources(dataset, caveats);
    for (const std::string& axis : perRoleAxes) {
        caveats.push_back({true, axis + " leaves out the GPUs of the other role."});
    }
    if (!citations.empty()) {
        caveats.push_back(
            {false, "Price and power are constants, not measurements: " + join(listOf(citations), "; ") + "."});
    }
    return caveats;
}

} // namespace sweepscope
