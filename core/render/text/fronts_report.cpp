#include "core/render/text/fronts_report.h"

#include "core/curves/breaks.h"
#include "core/curves/read_off.h"
#include "core/render/text/document.h"
#include "core/render/text/points_report.h"
#include "core/support/dates.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <ostream>

namespace sweepscope {
namespace {

void writeMark(std::string_view name, const Mark& mark, json::Writer& writer)
{
    writer.beginObject(name);
    writer.text("id", mark.point().id);
    writer.number("x", mark.x);
    writer.number("y", mark.y);
    if (const Symbol date = mark.point().label(Label::Date); !date.empty()) {
        writer.text("date", date.text());
    }
    if (!mark.breaks.empty()) {
        writer.texts("break_before", breakRules(mark));
    }
    if (mark.repeats.size() > 1) {
        writer.beginArray("repeats");
        for (const Point* repeat : mark.repeats) {
            writer.text({}, repeat->id);
        }
        writer.end();
    }
    if (mark.repeats.size() > 1 || !mark.point().ranges.empty()) {
        for (const auto& [key, range] : {std::pair("x_range", mark.xRange), std::pair("y_range", mark.yRange)}) {
            writer.beginArray(key);
            writer.number({}, range.low);
            writer.number({}, range.high);
            writer.end();
        }
    }
    writer.end();
}

void writeReadOff(const Front& front, double x, json::Writer& writer)
{
    if (const auto reading = readOff(front, x)) {
        writer.number("y_at", reading->y);
        writer.texts("at_between", {reading->left->point().id, reading->right->point().id});
        writer.literal("wide_gap", reading->isInWideGap() ? "true" : "false");
    }
    if (const Mark* measured = bestMeeting(front, x)) {
        writeMark("measured_at", *measured, writer);
    }
}

std::string stalenessText(const Front& front)
{
    const auto stale = stalenessOf(front);
    return stale ? fmt::format("{} from {} on; newest run {}", counted(stale->marks.size(), "old point"),
                               dateOfDay(stale->firstDay), dateOfDay(stale->newestDay))
                 : "";
}

std::vector<Cell> readOffCells(const Front& front, double x)
{
    const auto reading = readOff(front, x);
    const Mark* measured = bestMeeting(front, x);
    return {Cell::of(x),
            reading ? Cell::of(reading->y) : Cell(),
            Cell::of(front.best.front().x),
            Cell::of(front.best.back().x),
            Cell::of(reading && reading->isInWideGap()
                         ? fmt::format("{} to {}", readable(reading->left->x), readable(reading->right->x))
                         : ""),
            measured ? Cell::of(measured->x) : Cell(),
            measured ? Cell::of(measured->y) : Cell(),
            Cell::of(stalenessText(front))};
}

void writeSeries(const Series& series, std::optional<double> readOffAt, json::Writer& writer)
{
    writer.beginObject();
    writer.beginObject("key");
    for (const auto& [field, value] : series.key.values) {
        if (const Cell cell = cellOf(series.front.best.front().point(), field); cell.number) {
            writer.number(name(field), *cell.number);
        } else if (field != Field(Attribute::Bucket)) {
            writer.text(name(field), value);
        }
    }
    writer.text("bucket", name(series.key.bucket));
    writer.end();
    writer.beginArray("front");
    for (const Mark& mark : series.front.best) {
        writeMark({}, mark, writer);
    }
    writer.end();
    writer.count("dominated", series.front.dominated.size());
    if (const auto stale = stalenessOf(series.front)) {
        writer.count("stale", stale->marks.size());
        writer.text("newest_date", dateOfDay(stale->newestDay));
    }
    if (readOffAt) {
        writeReadOff(series.front, *readOffAt, writer);
    }
    writer.end();
}

void writePanel(const Panel& panel, std::optional<double> readOffAt, json::Writer& writer)
{
    writer.beginObject();
    writePanelKey(panel.key, writer);
    writer.beginArray("series");
    for (const Series& series : panel.series) {
        writeSeries(series, readOffAt, writer);
    }
    writer.end();
    writer.beginArray("excluded");
    for (const Exclusion& exclusion : panel.excluded) {
        writer.beginObject();
        writer.text("reason", exclusion.reason);
        writer.count("count", exclusion.count);
        writer.end();
    }
    writer.end();
    writeCaveats(caveatsOf(panel), writer);
    writer.end();
}

/// No rows, if there is no panel.
Table frontsTableOf(const Fronts& fronts, const Panel* panel)
{
    const std::string x(info(fronts.axes.x).name);
    const std::string y(info(fronts.axes.y).name);
    Table table;
    table.headings =
        fronts.readOffAt
            ? std::vector<std::string>{"series",     x,      y, "front_from", "front_to", "wide_gap", "measured_x",
                                       "measured_y", "stale"}
            : std::vector<std::string>{"series",   x,         y,    "concurrency",  "request_rate",
                                       "topology", "repeats", "id", "break_before", "stale"};
    if (!panel) {
        return table;
    }
    std::vector<SeriesKey> keys;
    keys.reserve(panel->series.size());
    for (const Series& series : panel->series) {
        keys.push_back(series.key);
    }
    const std::vector<std::string> names = seriesNames(keys);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Front& front = panel->series[i].front;
        if (fronts.readOffAt) {
            auto& row = table.rows.emplace_back(readOffCells(front, *fronts.readOffAt));
            row.insert(row.begin(), Cell::of(names[i]));
            continue;
        }
        const auto stale = stalenessOf(front);
        for (const Mark& mark : front.best) {
            const Point& point = mark.point();
            table.rows.push_back({Cell::of(names[i]), Cell::of(mark.x), Cell::of(mark.y),
                                  cellOf(point, Metric::Concurrency), cellOf(point, Metric::RequestRate),
                                  cellOf(point, Label::Topology), Cell::of(static_cast<double>(mark.repeats.size())),
                                  Cell::of(point.id), Cell::of(join(breakRules(mark), " ")),
                                  Cell::of(ageOf(mark, stale))});
        }
    }
    return table;
}

std::string asOneCsv(const Fronts& fronts)
{
    Table all = frontsTableOf(fronts, nullptr);
    all.headings.insert(all.headings.begin(), {"model", "workload"});
    for (const Panel& panel : fronts.panels) {
        Table part = frontsTableOf(fronts, &panel);
        for (auto& row : part.rows) {
            row.insert(row.begin(), {Cell::of(panel.key.model.text()), Cell::of(shortName(panel.key.workload))});
            all.rows.push_back(std::move(row));
        }
    }
    return asCsv(all);
}

/// A load that is an axis has its column already.
void emptyRepeatedAxes(Table& table)
{
    for (std::size_t column = 3; column < table.headings.size(); ++column) {
        if (isOneOf(table.headings[column], {table.headings[1], table.headings[2]})) {
            std::ranges::for_each(table.rows, [column](auto& row) { row[column] = {}; });
        }
    }
}

std::string asProse(const Fronts& fronts, bool markdown)
{
    const auto safe = markdown ? markdownText : printable;
    const auto list = [&](const std::vector<Caveat>& caveats) {
        std::string lines;
        for (const Caveat& caveat : caveats) {
            lines += fmt::format("{}{}: {}\n", markdown ? "- " : "", caveat.isWarning ? "warning" : "note",
                                 safe(caveat.text));
        }
        return markdown && !lines.empty() ? "\n" + lines : lines;
    };
    std::string text =
        fmt::format("Pareto fronts of {} against {}\n", labelWithUnit(fronts.axes.y), labelWithUnit(fronts.axes.x)) +
        list(fronts.caveats);
    for (const Panel& panel : fronts.panels) {
        Table table = frontsTableOf(fronts, &panel);
        emptyRepeatedAxes(table);
        table.dropEmptyColumns(fronts.readOffAt ? 3 : 0);
        text += markdown ? "\n### " + safe(title(panel.key)) + "\n\n" : "\n" + safe(title(panel.key)) + "\n";
        if (!table.rows.empty()) {
            text += markdown ? asMarkdown(table) : asText(table);
        }
        text += list(caveatsOf(panel));
    }
    return fronts.panels.empty() ? "No points.\n" : text;
}

} // namespace

void writeLimits(const std::vector<Limit>& limits, json::Writer& writer)
{
    std::vector<std::string> texts;
    std::ranges::transform(limits, std::back_inserter(texts), &Limit::text);
    if (!texts.empty()) {
        writer.texts("limits", texts);
    }
}

void writeCaveats(const std::vector<Caveat>& caveats, json::Writer& writer)
{
    writer.beginArray("caveats");
    for (const Caveat& caveat : caveats) {
        writer.text({}, caveat.text);
    }
    writer.end();
}

void writePanelKey(const PanelKey& panel, json::Writer& writer)
{
    const Workload& workload = panel.workload;
    for (const auto& [key, text] : {std::pair("model", panel.model), std::pair("scenario", workload.scenario)}) {
        if (!text.empty()) {
            writer.text(key, text.text());
        }
    }
    for (const auto& [key, length] : {std::pair("isl", workload.isl), std::pair("osl", workload.osl)}) {
        if (length) {
            writer.number(key, *length);
        }
    }
    writer.text("title", title(panel));
}

void writeFrontsAsJson(const Fronts& fronts, const std::vector<Problem>& problems, std::ostream& out)
{
    json::Writer writer = beginDocument();
    writer.text("x", info(fronts.axes.x).name);
    writer.text("y", info(fronts.axes.y).name);
    if (fronts.readOffAt) {
        writer.number("at", *fronts.readOffAt);
    }
    writeLimits(fronts.limits, writer);
    writeCaveats(fronts.caveats, writer);
    writer.beginArray("panels");
    const auto writeOne = [&fronts](std::size_t i, json::Writer& part) {
        writePanel(fronts.panels[i], fronts.readOffAt, part);
    };
    writer.stream(fronts.panels.size(), writeOne, out);
    writer.end();
    out << finishDocument(writer, problems);
}

std::string frontsReport(const Fronts& fronts, OutputFormat format)
{
    return format == OutputFormat::Csv ? asOneCsv(fronts) : asProse(fronts, format == OutputFormat::Markdown);
}

} // namespace sweepscope
