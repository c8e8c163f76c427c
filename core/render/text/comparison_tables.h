#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/render/text/prose.h"

// A comparison's parts, as the terminal, the report and the window all show them.

namespace sweepscope {

Tone toneOf(Verdict verdict);
Cell verdictCell(Verdict verdict);
/// "-12.0% worse"
Cell changeCell(const Delta& delta);
/// Those that the verdicts of these pairs rest on.
std::vector<Metric> leadingMetricsOf(const PairList& pairs);

/// Its metric, both values, change, verdict, and noise or interval.
std::vector<Cell> deltaCells(const Delta& delta);

/// The verdict in bold, and why.
Prose::Paragraph verdictOf(const Comparison& comparison);
Prose::Paragraph sidesOf(const Comparison& comparison);

Table differencesTable(const Comparison& comparison);

Table frontsTable(std::span<const ComparedCurve> curves);

/// A row for each eval of the candidate.
Table accuracyTable(const AccuracyComparison& accuracy);
/// A row for each curve, under limits.
Table capacityTable(const Comparison& comparison);
/// What only one side has, a row for each deployment.
Table unpairedTable(const Comparison& comparison);

/// Exact figures, a row for each metric of each pair.
Table deltasCsvTable(std::span<const Pair> pairs);

Prose::Paragraph paragraphOf(const Finding& finding, std::string_view whose = {});
Prose::Paragraph paragraphOf(const ComparedFinding& finding);
Prose::List listOf(const std::vector<Caveat>& caveats);

/// The curves and pairs of one of the base's panels.
struct ComparedPanel {
    PanelKey key;
    std::span<const ComparedCurve> curves;
    PairList pairs;
};

std::vector<ComparedPanel> panelsOf(const Comparison& comparison);

/// Its fronts, unless each is a lone point; then its pairs, or every metric of the comparison's only pair.
std::vector<Table> tablesOf(const ComparedPanel& panel, const Comparison& comparison);

} // namespace sweepscope
