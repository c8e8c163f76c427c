#include "core/render/text/comparison_report.h"

#include "core/render/text/comparison_tables.h"
#include "core/render/text/document.h"
#include "core/render/text/evals_report.h"
#include "core/render/text/fronts_report.h"
#include "core/render/text/lint_report.h"

#include <ostream>

namespace sweepscope {
namespace {

void writeDelta(const Delta& delta, json::Writer& writer)
{
    writer.beginObject(info(delta.metric).name);
    writer.number("base", delta.base);
    writer.number("candidate", delta.candidate);
    writer.number("change", delta.change());
    writer.text("verdict", name(delta.verdict));
    if (delta.verdict != Verdict::NotComparable) {
        writer.text("basis", name(delta.noise.basis));
        if (delta.interval) {
            writer.numbers("interval", {delta.interval->low, delta.interval->high});
        } else {
            writer.number("noise", delta.noise.limit);
        }
    }
    writer.end();
}

void writeRuns(const std::string& key, const PointList& runs, json::Writer& writer)
{
    writer.text(key, runs.front()->id);
    if (runs.size() > 1) {
        writer.beginArray(key + "_repeats");
        for (const Point* run : runs) {
            writer.text({}, run->id);
        }
        writer.end();
    }
}

void writePair(const Pair& pair, json::Writer& writer)
{
    writer.beginObject();
    writeRuns("base", pair.base, writer);
    writeRuns("candidate", pair.candidate, writer);
    writer.count("front", pair.curve);
    writer.text("load", describeLoad(*pair.candidate.front()));
    writer.text("verdict", name(pair.verdict));
    if (!pair.reasons.empty()) {
        writer.texts("reasons", pair.reasons);
    }
    writer.beginObject("metrics");
    for (const Delta& delta : pair.deltas) {
        writeDelta(delta, writer);
    }
    writer.end();
    writer.end();
}

void writeRatio(const FrontRatio& ratio, json::Writer& writer)
{
    writer.number("ratio", ratio.mean);
    writer.numbers("range", {ratio.x.low, ratio.x.high});
    writer.beginArray("curve");
    for (const auto& piece : ratio.pieces) {
        for (const auto& [x, value] : piece) {
            writer.numbers({}, {x, value});
        }
    }
    writer.end();
}

void writeCapacity(const Capacity& capacity, json::Writer& writer)
{
    writer.beginObject("capacity");
    writer.text("metric", info(capacity.metric).name);
    for (const auto& [key, runs] : {std::pair("base", &capacity.base), std::pair("candidate", &capacity.candidate)}) {
        if (const auto value = capacity.valueOf(*runs)) {
            writer.number(key, *value);
            writer.text(std::string(key) + "_id", runs->front()->id);
        }
    }
    if (const auto change = capacity.change()) {
        writer.number("change", *change);
    }
    writer.end();
}

void writeEvalPair(const EvalPair& pair, json::Writer& writer)
{
    writer.beginObject();
    writer.text("task", pair.candidate->task.text());
    writer.text("verdict", name(pair.verdict));
    if (pair.change) {
        writer.text("metric", pair.change->to->metric.text());
        writer.number("change", pair.change->to->value - pair.change->from->value);
        writer.number("margin", pair.change->margin);
    } else {
        writer.text("reason", pair.change.error());
    }
    for (const auto& [key, eval] : {std::pair("base", pair.base), std::pair("candidate", pair.candidate)}) {
        writer.beginObject(key);
        writeEvalMembers(*eval, writer);
        writer.end();
    }
    writer.end();
}

void writeCurve(const ComparedCurve& curve, json::Writer& writer)
{
    writer.beginObject();
    writePanelKey(curve.base.panel, writer);
    writer.text("series", curve.name);
    writer.text("x", info(curve.axes.x).name);
    writer.text("y", info(curve.axes.y).name);
    if (curve.verdict) {
        writer.text("verdict", name(*curve.verdict));
    }
    for (const auto& [key, side] : {std::pair("base", &curve.base), std::pair("candidate", &curve.candidate)}) {
        writer.beginObject(key);
        writer.count("size", side->front.best.size());
        if (const std::optional<std::size_t> size = side->latencyFrontSize) {
            writer.count("e2e_size", *size);
        }
        writer.end();
    }
    if (curve.ratio) {
        writeRatio(*curve.ratio, writer);
    }
    if (curve.capacity && !curve.isUnlike) {
        writeCapacity(*curve.capacity, writer);
    }
    writer.end();
}

void writeUnpaired(std::string_view key, const std::vector<Unpaired>& list, json::Writer& writer)
{
    writer.beginArray(key);
    for (const Unpaired& unpaired : list) {
        const Point& run = *unpaired.runs.front();
        writer.beginObject();
        writer.text("id", run.id);
        writer.text("status", name(run.status));
        writePanelKey(panelOf(run), writer);
        writer.text("run", describeRun(run));
        if (unpaired.isMissed) {
            writer.literal("not_covered", "true");
        }
        if (unpaired.isAmbiguous) {
            writer.literal("ambiguous", "true");
        }
        writer.end();
    }
    writer.end();
}

void writeDifference(const SetupDifference& difference, json::Writer& writer)
{
    writer.beginObject();
    writer.text("kind", name(difference.kind));
    writer.text("name", difference.name);
    for (const auto& [key, value] :
         {std::pair("base", &difference.base), std::pair("candidate", &difference.candidate)}) {
        if (!value->empty()) {
            writer.text(key, *value);
        }
    }
    writer.count("pairs", difference.pairs);
    writer.end();
}

template <class Item>
void writeAll(std::string_view key, const std::vector<Item>& items, void (*write)(const Item&, json::Writer&),
              json::Writer& writer, std::ostream* out = nullptr)
{
    writer.beginArray(key);
    if (out != nullptr) {
        writer.stream(items.size(), [&](std::size_t i, json::Writer& part) { write(items[i], part); }, *out);
    } else {
        for (const Item& item : items) {
            write(item, writer);
        }
    }
    writer.end();
}

void writeComparedFinding(const ComparedFinding& each, json::Writer& writer)
{
    writer.beginObject();
    writer.text("side", name(each.whose));
    writeFindingMembers(each.finding, writer);
    writer.end();
}

Prose proseOf(const Comparison& comparison)
{
    constexpr int level = 3;
    Prose prose;
    prose.add(verdictOf(comparison));
    prose.add(sidesOf(comparison));
    prose.add(listOf(comparison.caveats));
    prose.addUnder(level, "Capacity within the limits", capacityTable(comparison));
    prose.addUnder(level, "Accuracy", accuracyTable(comparison.accuracy));
    prose.addUnder(level, "What differs", differencesTable(comparison));
    for (const ComparedPanel& panel : panelsOf(comparison)) {
        prose.add(Prose::Heading{level, title(panel.key)});
        for (Table& table : tablesOf(panel, comparison)) {
            prose.add(std::move(table));
        }
    }
    prose.addUnder(level, "On one side only", unpairedTable(comparison));
    Prose::List findings;
    for (const ComparedFinding& each : comparison.findings) {
        findings.items.push_back(paragraphOf(each));
    }
    prose.addUnder(level, "Findings", std::move(findings));
    return prose;
}

} // namespace

void writeComparisonMembers(const Comparison& comparison, json::Writer& writer, std::ostream* out)
{
    writer.text("verdict", name(comparison.verdict));
    writer.text("summary", comparison.summary());
    writer.texts("gaps", comparison.gaps);
    writer.text("base", comparison.base.name);
    writer.text("candidate", comparison.candidate.name);
    writer.text("method", comparison.method);
    writeCaveats(comparison.caveats, writer);
    writeLimits(comparison.limits, writer);
    if (!comparison.accuracy.empty()) {
        writeAll("accuracy", comparison.accuracy.pairs, writeEvalPair, writer);
    }
    writeAll("differences", comparison.differences, writeDifference, writer);
    writeAll("pairs", comparison.pairs, writePair, writer, out);
    writeUnpaired("only_base", comparison.onlyBase, writer);
    writeUnpaired("only_candidate", comparison.onlyCandidate, writer);
    writeAll("fronts", comparison.curves, writeCurve, writer, out);
    writeAll("findings", comparison.findings, writeComparedFinding, writer);
}

void writeComparisonAsJson(const Comparison& comparison, const std::vector<Problem>& problems, std::ostream& out)
{
    json::Writer writer = beginDocument();
    writeComparisonMembers(comparison, writer, &out);
    out << finishDocument(writer, problems);
}

std::string comparisonReport(const Comparison& comparison, OutputFormat format)
{
    if (format == OutputFormat::Csv) {
        return asCsvInParts(comparison.pairs, deltasCsvTable);
    }
    return format == OutputFormat::Markdown ? proseOf(comparison).markdown() : proseOf(comparison).text();
}

} // namespace sweepscope
