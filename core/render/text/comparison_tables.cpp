#include "core/render/text/comparison_tables.h"

#include "core/analysis/compare/judgement.h"
#include "core/lint/eval_checks.h"
#include "core/render/text/lint_report.h"
#include "core/render/text/points_report.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace sweepscope {
namespace {

Cell sizesCell(std::size_t base, std::size_t candidate)
{
    const bool isShort = candidate < ComparedCurve::wantedFrontSize;
    return Cell::figure(fmt::format("{} → {}{}", base, candidate, isShort ? " (under 5)" : ""),
                        static_cast<double>(candidate));
}

/// The last condition of `describeLoad`, which varies within a deployment.
std::string loadNameOf(const Point& run)
{
    const std::string whole = describeLoad(run);
    const std::size_t topology = run.label(Label::Topology).text().size();
    return whole.substr(std::min(topology == 0 ? 0 : topology + 2, whole.size()));
}

void addUnpaired(const std::vector<Unpaired>& list, std::string_view side, Table& table)
{
    std::map<std::array<std::string, 3>, std::size_t> rows;
    for (const Unpaired& unpaired : list) {
        const Point& run = *unpaired.runs.front();
        const std::array key{title(panelOf(run)), seriesName(seriesKeyOf(run, defaultSeriesFields())),
                             run.label(Label::Topology).text()};
        const auto [row, isNew] = rows.try_emplace(key, table.rows.size());
        if (isNew) {
            table.rows.push_back({Cell::of(side), Cell::of(key[0]), Cell::of(key[1]), Cell::of(key[2]), Cell()});
        }
        std::string& loads = table.rows[row->second].back().text;
        const std::string load = loadNameOf(run);
        loads += loads.empty() ? load
                               : ", " + (loads.starts_with("concurrency ") ? replaced(load, "concurrency ", "") : load);
        loads += run.ok() ? "" : " (failed)";
        loads += unpaired.isMissed ? " (not covered)" : "";
        loads += unpaired.isAmbiguous ? " (several fit)" : "";
    }
}

/// The interval of the change, or else the changes that count as noise.
std::string toleranceOf(const Delta& delta)
{
    const Noise& noise = delta.noise;
    const Range range = delta.interval.value_or(noise.basis == Basis::Threshold
                                                    ? Range{-noise.limit, noise.limit}
                                                    : Range{std::expm1(-noise.limit), std::expm1(noise.limit)});
    if (delta.verdict == Verdict::NotComparable) {
        return {};
    }
    return fmt::format("{} {} to {}", delta.interval ? "interval" : "noise", signedPercent(range.low),
                       range.high > 9 ? "over +900%" : signedPercent(range.high));
}

/// Every metric of one pair.
Table deltasTable(const Pair& pair)
{
    Table table{{"Metric", "Base", "Candidate", "Change", "Verdict", "Noise or interval"}, {}};
    std::ranges::transform(pair.deltas, std::back_inserter(table.rows), deltaCells);
    table.dropEmptyColumns();
    return table;
}

/// A row for each pair, with the metrics that its verdict rests on.
Table pairsTable(const Comparison& comparison, const PairList& pairs)
{
    const std::vector<Metric> metrics = leadingMetricsOf(pairs);
    Table table{{"Series", "Load", "Verdict"}, {}};
    std::ranges::transform(metrics, std::back_inserter(table.headings), labelWithUnit);
    table.headings.emplace_back("Remarks");
    for (const Pair* pair : pairs) {
        auto& row = table.rows.emplace_back(std::vector{Cell::of(comparison.curves[pair->curve].name),
                                                        Cell::of(describeLoad(*pair->candidate.front())),
                                                        verdictCell(pair->verdict)});
        for (const Metric metric : metrics) {
            const Delta* delta = pair->find(metric);
            Cell& cell = row.emplace_back(delta ? changeCell(*delta) : Cell());
            cell.text = delta ? fmt::format("{} ({})", readable(delta->candidate), cell.text) : "";
        }
        row.push_back(Cell::of(join(pair->reasons, "; ")));
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace

Tone toneOf(Verdict verdict)
{
    constexpr std::array tones{Tone::Bad, Tone::Good, Tone::Bad, Tone::Plain, Tone::Doubtful, Tone::Bad, Tone::Bad};
    return tones.at(static_cast<std::size_t>(verdict));
}

Cell changeCell(const Delta& delta)
{
    constexpr std::array words{" worse", " better", "", "", " unclear", "", ""};
    return Cell::figure(signedPercent(delta.change()) + words.at(static_cast<std::size_t>(delta.verdict)),
                        delta.change(), delta.verdict == Verdict::NotComparable ? Tone::Plain : toneOf(delta.verdict));
}

Cell verdictCell(Verdict verdict)
{
    return {std::string(name(verdict)), {}, false, toneOf(verdict)};
}

std::vector<Cell> deltaCells(const Delta& delta)
{
    return {Cell::of(info(delta.metric).name), Cell::of(delta.base),
            Cell::of(delta.candidate),         Cell::figure(signedPercent(delta.change()), delta.change()),
            verdictCell(delta.verdict),        Cell::of(toleranceOf(delta))};
}

std::vector<Metric> leadingMetricsOf(const PairList& pairs)
{
    std::vector<Metric> metrics;
    for (const Family family : judgedFamilies) {
        for (const Pair* pair : pairs) {
            const Delta* lead = pair->lead(family);
            // A tail is shown only where it made a verdict.
            if (lead != nullptr && (!isAmong(family, tailFamilies) || lead->verdict <= Verdict::Improved)) {
                addOnce(metrics, lead->metric);
            }
        }
    }
    if (std::ranges::any_of(pairs, [](const Pair* pair) { return pair->find(Metric::Goodput) != nullptr; })) {
        metrics.push_back(Metric::Goodput);
    }
    return metrics;
}

Prose::Paragraph verdictOf(const Comparison& comparison)
{
    return {comparison.grounds(), headline(comparison.verdict) + ":"};
}

Prose::Paragraph sidesOf(const Comparison& comparison)
{
    return {
        fmt::format("Base: {}. Candidate: {}. {}", comparison.base.name, comparison.candidate.name, comparison.method)};
}

Table differencesTable(const Comparison& comparison)
{
    Table table{{"Kind", "Setting", "Base", "Candidate", "Pairs"}, {}};
    const auto given = [](const std::string& value) { return Cell::of(value.empty() ? "not given" : value); };
    for (const SetupDifference& difference : comparison.differences) {
        table.rows.push_back({Cell::of(name(difference.kind)), Cell::of(difference.name), given(difference.base),
                              given(difference.candidate),
                              comparison.pairs.size() > 1 ? Cell::of(static_cast<double>(difference.pairs)) : Cell()});
    }
    table.dropEmptyColumns();
    return table;
}

Table frontsTable(std::span<const ComparedCurve> curves)
{
    Table table{{"Series", "Verdict", "Front ratio", "Lowest to highest", "Read over", "Front size", "On end-to-end"},
                {}};
    for (const ComparedCurve& curve : curves) {
        auto& row = table.rows.emplace_back(table.headings.size());
        row[0] = Cell::of(curve.name);
        row[1] = curve.verdict ? verdictCell(*curve.verdict) : Cell::of("no pair");
        if (const auto& ratio = curve.ratio) {
            row[2] = Cell::figure(withDecimals(ratio->mean, 3), ratio->mean);
            row[3] = Cell::figure(fmt::format("{:.2f} to {:.2f}", ratio->extremes.low, ratio->extremes.high),
                                  ratio->extremes.span());
        }
        row[4] = Cell::of(curve.ratio ? fmt::format("{} {} to {}", info(curve.axes.x).name,
                                                    readable(curve.ratio->x.low), readable(curve.ratio->x.high))
                                      : std::string(curve.isUnlike ? "unlike workloads" : "too little overlap"));
        row[5] = sizesCell(curve.base.front.best.size(), curve.candidate.front.best.size());
        if (curve.base.latencyFrontSize && curve.candidate.latencyFrontSize && curve.axes.x != Metric::E2eP50) {
            row[6] = sizesCell(*curve.base.latencyFrontSize, *curve.candidate.latencyFrontSize);
        }
    }
    return table;
}

Table accuracyTable(const AccuracyComparison& accuracy)
{
    Table table{
        {"Candidate's eval", "Task", "Base", "Candidate", "Change", "Two standard errors", "Verdict", "Remarks"}, {}};
    const auto scoreCell = [](const Score& score) { return Cell::figure(score.text(), score.value); };
    for (const EvalPair& pair : accuracy.pairs) {
        const std::string own = describe(*pair.candidate);
        const std::string reference = describe(*pair.base);
        auto& row = table.rows.emplace_back(
            std::vector{Cell::of(own), Cell::of(pair.candidate->task.text()), scoreCell(pair.base->scores.front()),
                        scoreCell(pair.candidate->scores.front()), Cell(), Cell(), verdictCell(pair.verdict),
                        Cell::of(reference == own ? "" : "against " + reference)});
        if (!pair.change) {
            row.back() = Cell::of(pair.change.error());
            continue;
        }
        const ScoreChange& change = *pair.change;
        const double scale = change.to->isShare() ? 100 : 1;
        const std::string_view unit = change.to->isShare() ? " points" : "";
        const int decimals = change.to->isShare() ? 1 : 3;
        const double moved = scale * (change.to->value - change.from->value);
        row[2] = scoreCell(*change.from);
        row[3] = scoreCell(*change.to);
        row[4] = Cell::figure(fmt::format("{:+.{}f}{}", moved, decimals, unit), moved);
        row[5] = Cell::figure(change.isMarginAssumed ? "not recorded"
                                                     : fmt::format("{:.{}f}{}", scale * change.margin, decimals, unit),
                              change.margin);
    }
    for (const Eval* eval : accuracy.unpaired()) {
        table.rows.push_back({Cell::of(describe(*eval)), Cell::of(eval->task.text()), Cell(),
                              eval->scores.empty() ? Cell() : scoreCell(eval->scores.front()), Cell(), Cell(), Cell(),
                              Cell::of(eval->scores.empty() ? "it broke" : "nothing to compare it with")});
    }
    table.dropEmptyColumns();
    return table;
}

Table capacityTable(const Comparison& comparison)
{
    Table table{{"Curve", "Metric", "Base", "At", "Candidate", "At", "Change"}, {}};
    const auto loadCell = [](const PointList& runs) {
        return Cell::of(runs.empty() ? "none meets the limits" : describeLoad(*runs.front()));
    };
    for (const ComparedCurve& curve : comparison.curves) {
        if (const std::optional<Capacity>& capacity = curve.capacity; capacity && !curve.isUnlike) {
            const auto change = capacity->change();
            table.rows.push_back({Cell::of(curve.fullName()), Cell::of(labelWithUnit(capacity->metric)),
                                  Cell::of(capacity->valueOf(capacity->base)), loadCell(capacity->base),
                                  Cell::of(capacity->valueOf(capacity->candidate)), loadCell(capacity->candidate),
                                  change ? Cell::figure(signedPercent(*change), *change) : Cell()});
        }
    }
    return table;
}

Table unpairedTable(const Comparison& comparison)
{
    Table table{{"Only in", "Workload", "Series", "Topology", "Load"}, {}};
    addUnpaired(comparison.onlyBase, "base", table);
    addUnpaired(comparison.onlyCandidate, "candidate", table);
    table.dropEmptyColumns();
    return table;
}

Table deltasCsvTable(std::span<const Pair> pairs)
{
    const std::initializer_list<Field> fields{Label::Model,     Attribute::Workload, Label::Hardware,
                                              Label::Framework, Label::Precision,    Label::Spec,
                                              Label::Topology,  Metric::Concurrency, Metric::RequestRate};
    Table table{{"base_id", "candidate_id"}, {}};
    for (const Field field : fields) {
        table.headings.emplace_back(name(field));
    }
    table.headings.insert(table.headings.end(), {"pair_verdict", "metric", "base", "candidate", "change", "verdict",
                                                 "basis", "noise", "interval_low", "interval_high"});
    for (const Pair& pair : pairs) {
        std::vector start{Cell::of(pair.base.front()->id), Cell::of(pair.candidate.front()->id)};
        for (const Field field : fields) {
            start.push_back(cellOf(*pair.candidate.front(), field));
        }
        start.push_back(Cell::of(name(pair.verdict)));
        for (const Delta& delta : pair.deltas) {
            auto& row = table.rows.emplace_back(start);
            row.insert(row.end(),
                       {Cell::of(info(delta.metric).name), Cell::of(delta.base), Cell::of(delta.candidate),
                        Cell::of(delta.change()), Cell::of(name(delta.verdict)), Cell::of(name(delta.noise.basis))});
            if (delta.interval) {
                row.insert(row.end(), {Cell(), Cell::of(delta.interval->low), Cell::of(delta.interval->high)});
            } else {
                row.insert(row.end(), {Cell::of(delta.noise.limit), Cell(), Cell()});
            }
        }
        if (pair.deltas.empty()) {
            table.rows.emplace_back(start).resize(table.headings.size());
        }
    }
    return table;
}

Prose::Paragraph paragraphOf(const Finding& finding, std::string_view whose)
{
    std::string text = finding.message;
    if (!finding.isOnResults()) {
        text += fmt::format(" See {}.", placeOf(finding.locations.front()));
    }
    text += finding.waiver ? " Waived: " + *finding.waiver : "";
    return {text, fmt::format("{}{}.", headingOf(finding), whose.empty() ? "" : fmt::format(" ({})", whose))};
}

Prose::Paragraph paragraphOf(const ComparedFinding& finding)
{
    constexpr std::array words{"between the sides", "candidate", "both sides", "base"};
    return paragraphOf(finding.finding, words.at(static_cast<std::size_t>(finding.whose)));
}

Prose::List listOf(const std::vector<Caveat>& caveats)
{
    Prose::List list;
    for (const Caveat& caveat : caveats) {
        list.items.push_back({caveat.text, caveat.isWarning ? "warning:" : ""});
    }
    return list;
}

std::vector<ComparedPanel> panelsOf(const Comparison& comparison)
{
    std::vector<ComparedPanel> panels;
    auto pair = comparison.pairs.begin();
    for (std::size_t i = 0; i < comparison.curves.size(); ++i) {
        const ComparedCurve& curve = comparison.curves[i];
        if (panels.empty() || panels.back().key != curve.base.panel) {
            panels.push_back({curve.base.panel, {&curve, 0}, {}});
        }
        panels.back().curves = {panels.back().curves.data(), &curve + 1};
        for (; pair != comparison.pairs.end() && pair->curve == i; ++pair) {
            panels.back().pairs.push_back(&*pair);
        }
    }
    return panels;
}

std::vector<Table> tablesOf(const ComparedPanel& panel, const Comparison& comparison)
{
    std::vector<Table> tables;
    if (std::ranges::any_of(panel.curves, [](const ComparedCurve& curve) {
            return curve.base.front.best.size() + curve.candidate.front.best.size() > 2;
        })) {
        tables.emplace_back(frontsTable(panel.curves)).dropEmptyColumns();
    }
    const bool isOnlyPair = comparison.pairs.size() == 1 && !panel.pairs.empty();
    tables.push_back(isOnlyPair ? deltasTable(*panel.pairs.front()) : pairsTable(comparison, panel.pairs));
    return tables;
}

} // namespace sweepscope
