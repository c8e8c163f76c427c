#include "core/render/text/arms_report.h"

#include "core/analysis/caveats.h"
#include "core/curves/repeats.h"
#include "core/render/text/document.h"
#include "core/render/text/fronts_report.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::array shownMetrics{
    Metric::Concurrency,      Metric::RequestRate,    Metric::Completed, Metric::Failed,   Metric::OutputTput,
    Metric::TtftP50,          Metric::TtftMean,       Metric::TtftP95,   Metric::TpotMean, Metric::TpotP50,
    Metric::AcceptanceLength, Metric::AcceptanceRate, Metric::DraftDepth};

std::string deploymentNameOf(const Point& run)
{
    std::vector<Field> fields{Label::Hardware, Label::Framework, Label::Precision, Label::Topology, Label::Offload};
    if (!run.topology.decode.tp) {
        fields.emplace_back(Metric::Gpus);
    }
    const SeriesKey key = seriesKeyOf(run, fields);
    return key.values.empty() ? "" : seriesName(key);
}

Cell speedUpCell(const ArmRow& row)
{
    if (!row.speedUp) {
        return Cell::of(row.base ? "base" : "");
    }
    return Cell::figure(fmt::format("{:.2f}x", *row.speedUp), *row.speedUp);
}

/// The interval, the repeats that it rests on, and the verdict.
std::vector<Cell> testCells(const ArmRow& row)
{
    using enum SpeedUpTest::Verdict;
    if (!row.test) {
        return std::vector<Cell>(3);
    }
    const SpeedUpTest& test = *row.test;
    const std::map<SpeedUpTest::Verdict, Tone> tones{
        {Faster, Tone::Good}, {Slower, Tone::Bad}, {Same, Tone::Plain}, {Unclear, Tone::Doubtful}};
    return {Cell::figure(fmt::format("{:.2f}–{:.2f}x", test.interval.low, test.interval.high), test.interval.low),
            Cell::of(test.repeats),
            {test.verdict == Same ? "same within " + percent(SpeedUpTest::sameWithin) : std::string(name(test.verdict)),
             {},
             false,
             tones.at(test.verdict)}};
}

std::string remarksOn(const ArmRow& row)
{
    if (!row.runs.front()->ok()) {
        return "failed";
    }
    if (!row.doubts.empty()) {
        return "not meaningful: " + join(row.doubts, "; ");
    }
    if (row.base) {
        return fmt::format("the base, as {}", describe(*row.base));
    }
    return row.speedUp ? "" : "no base arm to measure against";
}

std::string armsAsJson(const std::vector<ArmRow>& rows, const std::vector<Problem>& problems)
{
    json::Writer writer = beginDocument();
    writer.beginArray("arms");
    for (const ArmRow& row : rows) {
        const Point& run = *row.runs.front();
        writer.beginObject();
        writer.text("id", run.id);
        writer.text("status", name(run.status));
        writePanelKey(row.panel, writer);
        for (const auto& [key, text] : {std::pair("deployment", deploymentNameOf(run)), std::pair("arm", row.name),
                                        std::pair("spec", row.spec())}) {
            if (!text.empty()) {
                writer.text(key, text);
            }
        }
        writer.literal("base", row.base ? "true" : "false");
        if (const auto base = row.base) {
            writer.text("base_reason", describe(*base));
        }
        for (const Metric metric : shownMetrics) {
            if (const auto value = medianOf(row.runs, metric)) {
                writer.number(info(metric).name, *value);
            }
        }
        if (const std::optional<double> speedUp = row.speedUp) {
            writer.number("speedup", *speedUp);
            writer.literal("meaningful", row.doubts.empty() ? "true" : "false");
            writer.texts("reasons", row.doubts);
        }
        if (const std::optional<SpeedUpTest>& test = row.test) {
            writer.numbers("interval", {test->interval.low, test->interval.high});
            writer.number("repeats", test->repeats);
            writer.text("verdict", name(test->verdict));
        }
        writer.end();
    }
    writer.end();
    return finishDocument(writer, problems);
}

Table armsCsvTable(const std::vector<ArmRow>& rows)
{
    Table table{{"id", "model", "workload", "deployment", "arm", "spec"}, {}};
    for (const Metric metric : shownMetrics) {
        table.headings.emplace_back(info(metric).name);
    }
    table.headings.insert(table.headings.end(), {"speedup", "remarks", "speedup_low", "speedup_high", "verdict"});
    for (const ArmRow& row : rows) {
        const Point& run = *row.runs.front();
        auto& cells = table.rows.emplace_back(
            std::vector{Cell::of(run.id), Cell::of(row.panel.model.text()), Cell::of(shortName(row.panel.workload)),
                        Cell::of(deploymentNameOf(run)), Cell::of(row.name), Cell::of(row.spec())});
        for (const Metric metric : shownMetrics) {
            cells.push_back(Cell::of(medianOf(row.runs, metric)));
        }
        cells.insert(cells.end(), {Cell::of(row.speedUp), Cell::of(remarksOn(row))});
        if (const std::optional<SpeedUpTest>& test = row.test) {
            cells.insert(cells.end(),
                         {Cell::of(test->interval.low), Cell::of(test->interval.high), Cell::of(name(test->verdict))});
        }
        cells.resize(table.headings.size());
    }
    return table;
}

} // namespace

Table armsTable(const std::vector<ArmRow>& rows)
{
    const auto shownOf = [&rows](Metric usual, Metric other) {
        return std::ranges::any_of(rows, [usual](const ArmRow& row) { return row.runs.front()->figures.has(usual); })
                   ? usual
                   : other;
    };
    const std::array metrics{Metric::Concurrency,
                             Metric::RequestRate,
                             shownOf(Metric::OutputTput, Metric::OutputTputPerGpu),
                             shownOf(Metric::TtftP50, Metric::TtftMean),
                             shownOf(Metric::TpotMean, Metric::TpotP50),
                             Metric::AcceptanceLength};
    Table table{{"Workload", "Deployment", "Arm", "Spec"}, {}};
    for (const Metric metric : metrics) {
        table.headings.push_back(info(metric).unit.ends_with("/s") || latencyOf(metric)
                                     ? labelWithUnit(metric)
                                     : std::string(info(metric).label));
    }
    table.headings.insert(table.headings.end(),
                          {"Acceptance rate", "Speed-up", "Interval", "Repeats", "Verdict", "Remarks"});
    for (const ArmRow& row : rows) {
        const Point& run = *row.runs.front();
        auto& cells = table.rows.emplace_back(std::vector{Cell::of(title(row.panel)), Cell::of(deploymentNameOf(run)),
                                                          Cell::of(row.name), Cell::of(row.spec())});
        for (const Metric metric : metrics) {
            cells.push_back(Cell::of(medianOf(row.runs, metric)));
        }
        const auto rate = medianOf(row.runs, Metric::AcceptanceRate);
        cells.push_back(rate ? Cell::figure(withDecimals(100 * *rate, 1) + "%", *rate) : Cell());
        cells.push_back(speedUpCell(row));
        std::ranges::move(testCells(row), std::back_inserter(cells));
        cells.push_back({remarksOn(row), {}, false, row.doubts.empty() ? Tone::Plain : Tone::Doubtful});
    }
    table.dropEmptyColumns();
    return table;
}

std::string armsReport(const std::vector<ArmRow>& rows, const std::vector<Problem>& problems, OutputFormat format)
{
    if (format == OutputFormat::Json) {
        return armsAsJson(rows, problems);
    }
    if (format == OutputFormat::Csv) {
        return asCsv(armsCsvTable(rows));
    }
    if (rows.empty()) {
        return "No arms: no two runs of one workload, deployment and load differ in speculation, arm, folder or "
               "tags.\n";
    }
    return format == OutputFormat::Markdown ? asMarkdown(armsTable(rows)) : asText(armsTable(rows));
}

} // namespace sweepscope
