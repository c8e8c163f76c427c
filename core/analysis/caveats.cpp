#include "core/analysis/caveats.h"

#include "core/analysis/recipe_join.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/results/derive.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

/// InferenceX's client passes a run with up to this share of failed requests.
constexpr double toleratedFailures = 0.05;

std::vector<std::string> listOf(const std::set<std::string>& items)
{
    return {items.begin(), items.end()};
}

std::size_t countIf(const PointList& points, bool (*test)(const Point&))
{
    return static_cast<std::size_t>(std::ranges::count_if(points, [test](const Point* point) { return test(*point); }));
}

bool lostManyRequests(const Point& point)
{
    const double failed = point.figures[Metric::Failed].value_or(0);
    return point.ok() && failed > toleratedFailures * (failed + point.figures[Metric::Completed].value_or(0));
}

/// Lengths drawn from 80% of the label up average 90% of it, which is normal.
bool fallsShortOfItsLengths(const Point& point)
{
    const auto fallsShort = [&point](Metric measured, Metric stated) {
        const auto mean = point.figures[measured];
        return mean && *mean < 0.75 * point.figures[stated].value_or(0);
    };
    return fallsShort(Metric::MeanInputTokens, Metric::Isl) || fallsShort(Metric::MeanOutputTokens, Metric::Osl);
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
    if (const std::size_t count = countIf(panel.points, lostManyRequests); count > 0) {
        caveats.push_back({true, fmt::format("{} lost over 5% of the requests.", counted(count, "run"))});
    }
}

void addWorkloadDoubts(const Panel& panel, std::vector<Caveat>& caveats)
{
    std::vector<double> inputs;
    std::vector<double> outputs;
    std::set<std::string> datasets;
    for (const Point* point : panel.points) {
        const auto input = point->figures[Metric::MeanInputTokens];
        const auto output = point->figures[Metric::MeanOutputTokens];
        if (input && output && fallsShortOfItsLengths(*point)) {
            inputs.push_back(*input);
            outputs.push_back(*output);
        }
        datasets.insert(point->label(Label::Dataset).text());
    }
    if (!inputs.empty()) {
        caveats.push_back({!panel.key.workload.lengthsAreMaxima,
                           fmt::format("Measured lengths of {} are about {:.0f} in / {:.0f} out.",
                                       counted(inputs.size(), "run"), median(inputs), median(outputs))});
    }
    datasets.erase("");
    if (datasets.size() > 1) {
        caveats.push_back({true, fmt::format("Mixes datasets: {}.", joinAtMost(listOf(datasets), 3))});
    }
}

void addExclusions(const Panel& panel, std::vector<Caveat>& caveats)
{
    for (const Exclusion& exclusion : panel.excluded) {
        if (exclusion.cause != Exclusion::Cause::Failed) {
            caveats.push_back({exclusion.cause == Exclusion::Cause::LacksAxis,
                               fmt::format("{} left out: {}.", counted(exclusion.count, "point"), exclusion.reason)});
        }
    }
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
    for (const auto& kind : kinds) {
        std::vector<std::string> affected;
        for (const auto& field : fields) {
            if (std::ranges::any_of(panel.points, [&](const Point* point) {
                    const Origin* origin = originOf(*point, field.first);
                    return origin && origin->kind == kind.first;
                })) {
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
        for (const Finding* finding : point->join ? point->join->findings : std::vector<const Finding*>()) {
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
        if (gate.bucket == Bucket::Correctness && std::ranges::any_of(panels, isOfItsModel)) {
            const std::string& model = gate.label(Label::Model).text();
            addOnce(caveats, {!gate.ok(), fmt::format("The correctness gate{}{} {}.", model.empty() ? "" : " of ",
                                                      model, gate.ok() ? "passed" : "failed")});
        }
    }
}

} // namespace

std::string describeRun(const Point& point)
{
    std::vector<std::string> parts{seriesName(seriesKeyOf(point, defaultSeriesFields()))};
    if (point.labels.has(Label::Topology)) {
        parts.push_back(point.label(Label::Topology).text());
    }
    if (const auto concurrency = point.figures[Metric::Concurrency]) {
        parts.push_back("concurrency " + readable(*concurrency));
    }
    if (const auto rate = point.figures[Metric::RequestRate]) {
        parts.push_back(readable(*rate) + " req/s");
    }
    if (const auto batch = point.figures[Metric::BatchSize]; batch && !point.figures.has(Metric::Concurrency)) {
        parts.push_back("batch " + readable(*batch));
    }
    return join(parts, ", ");
}

std::vector<Caveat> caveatsOf(const Panel& panel)
{
    std::vector<Caveat> caveats;
    for (const auto add :
         {addRecipeFindings, addJoinDoubts, addFailures, addWorkloadDoubts, addExclusions, addPooling, addInferences}) {
        add(panel, caveats);
    }
    std::ranges::stable_partition(caveats, &Caveat::isWarning);
    return caveats;
}

std::vector<Caveat> caveatsOf(const Dataset& dataset, const std::vector<Panel>& panels)
{
    bool illustrative = false;
    std::set<std::string> citations;
    std::set<std::string> perRoleAxes;
    for (const Panel& panel : panels) {
        for (const Metric axis : {panel.axes.x, panel.axes.y}) {
            for (const Point* point : panel.points) {
                illustrative = illustrative || point->illustrative;
                if (const Cited* constant = constantFor(axis, *point, dataset.hardware)) {
                    citations.insert(constant->citation);
                }
            }
            if (axis == Metric::OutputTputPerDecodeGpu || axis == Metric::InputTputPerPrefillGpu) {
                perRoleAxes.emplace(info(axis).name);
            }
        }
    }

    std::vector<Caveat> caveats;
    if (illustrative) {
        caveats.push_back({true, "Demo data: the accelerators are invented and the figures are illustrative."});
    }
    addUnjoinedFindings(dataset.lint, caveats);
    addGates(dataset, panels, caveats);
    if (const std::size_t count = dataset.unreadFiles(); count > 0) {
        caveats.push_back({true, fmt::format("{} could not be read in full.", counted(count, "file"))});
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
