#include "ui/workspace/stored_workspace.h"

#include "core/sources/snapshot/stored_view.h"
#include "core/support/json/parser.h"

#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace sweepscope {
namespace {

using json::Value;
using snapshot::Output;
using snapshot::textsOf;

// Every name in this file is part of the stored format.
constexpr std::string_view workspaceFormat = "sweepscope-workspace";
constexpr int workspaceSchema = 1;
constexpr snapshot::Names<PageId, 6> pageNames{{"overview", "explore", "compare", "history", "lint", "runs"}};
constexpr snapshot::Names<Tone, 4> toneNames{{"plain", "good", "bad", "doubtful"}};
constexpr snapshot::Names<DecimalMark, 2> markNames{{"point", "comma"}};

void writeTables(const TableChoices& tables, Output& out)
{
    out.text("decimal", tables.decimal ? markNames(*tables.decimal) : "");
    out.raw().beginObject("columns");
    for (const auto& [heading, meaning] : tables.columns) {
        out.text(heading, meaning);
    }
    out.raw().end();
}

TableChoices readTables(const Value& stored)
{
    TableChoices tables{{}, markNames.named(stored["decimal"].text)};
    for (const Value& column : stored["columns"].children) {
        tables.columns.emplace(column.key, column.text);
    }
    return tables;
}

void writeSources(const LoadRequest& request, Output& out)
{
    json::Writer& writer = out.raw();
    writer.beginArray("sources");
    for (const std::string& path : request.paths) {
        // Reading standard input again would wait for ever.
        if (path == "-" && !request.pasted.contains(path)) {
            continue;
        }
        writer.beginObject();
        writer.text("path", absolutePathIn(request, path));
        if (request.pasted.contains(path)) {
            writer.text("pasted", QByteArray::fromStdString(*request.pasted.at(path)).toBase64().toStdString());
        }
        if (request.tablesBySource.contains(path)) {
            writeTables(request.tablesBySource.at(path), out);
        }
        writer.end();
    }
    writer.end();
    writer.beginArray("set");
    for (const Assignment& each : request.assignments) {
        writer.texts({}, {absolutePathIn(request, each.scope()), std::string(name(each.field())), each.text()});
    }
    writer.end();
    std::vector<std::string> texts;
    std::ranges::transform(request.labelPatterns, std::back_inserter(texts), &LabelPattern::text);
    out.texts("labels_from", std::exchange(texts, {}));
    std::ranges::transform(request.hardwareFiles, std::back_inserter(texts),
                           [&request](const std::string& path) { return absolutePathIn(request, path); });
    std::erase(texts, userHardwareFile());
    out.texts("hardware_tables", texts);
    out.text("external_recipes", absolutePathIn(request, request.lint.externalRecipes));
    out.texts("prices", request.prices.texts());
    out.text("slo", request.slo.text());
    writeTables(request.tables, out);
}

LoadRequest readSources(const Value& stored)
{
    LoadRequest request;
    for (const Value& source : stored["sources"].children) {
        const std::string& path = request.paths.emplace_back(source["path"].text);
        if (source.has("pasted")) {
            request.pasted[path] = std::make_shared<const std::string>(
                QByteArray::fromBase64(QByteArray::fromStdString(std::string(source["pasted"].text))).toStdString());
        }
        if (source.has("columns")) {
            request.tablesBySource[path] = readTables(source);
        }
    }
    for (const Value& each : stored["set"].children) {
        std::vector<std::string> parts = textsOf(each);
        parts.resize(3);
        if (auto assignment = fieldNamed(parts[1]).and_then(
                [&parts](Field field) { return Assignment::of(parts[0], field, parts[2]); })) {
            request.assignments.push_back(std::move(*assignment));
        }
    }
    for (const std::string& text : textsOf(stored["labels_from"])) {
        if (auto pattern = LabelPattern::parse(text)) {
            request.labelPatterns.push_back(std::move(*pattern));
        }
    }
    request.hardwareFiles = textsOf(stored["hardware_tables"]);
    request.lint.externalRecipes = stored["external_recipes"].text;
    [[maybe_unused]] const auto priced = addAll(request.prices, textsOf(stored["prices"]), {});
    [[maybe_unused]] const auto limited = request.slo.add(stored["slo"].text);
    request.tables = readTables(stored);
    return request;
}

void writePanel(const PanelKey& key, Output& out)
{
    out.text("model", key.model.text());
    out.text("scenario", key.workload.scenario.text());
    snapshot::writeNumber("isl", key.workload.isl, out);
    snapshot::writeNumber("osl", key.workload.osl, out);
    out.flag("maxima", key.workload.lengthsAreMaxima);
}

PanelKey readPanel(const Value& stored)
{
    return {Symbol(stored["model"].text),
            {Symbol(stored["scenario"].text), stored["isl"].count(), stored["osl"].count(),
             stored["maxima"].boolean() == true}};
}

void writeZooms(const Presentation& presentation, Output& out)
{
    out.raw().beginArray("zoom");
    for (const auto& [key, zoom] : presentation.zoom) {
        const auto& [x, y] = zoom.view;
        out.raw().beginObject();
        writePanel(key, out);
        snapshot::writeMetric("x", zoom.axes.x, out);
        snapshot::writeMetric("y", zoom.axes.y, out);
        out.flag("log_x", x.log);
        out.flag("log_y", y.log);
        out.raw().numbers("ranges", {x.positions.low, x.positions.high, y.positions.low, y.positions.high});
        out.raw().end();
    }
    out.raw().end();
    if (const std::optional<PanelKey>& enlarged = presentation.enlarged) {
        out.raw().beginObject("enlarged");
        writePanel(*enlarged, out);
        out.raw().end();
    }
}

void readZooms(const Value& stored, Presentation& presentation)
{
    for (const Value& each : stored["zoom"].children) {
        const auto x = metricNamed(each["x"].text);
        const auto y = metricNamed(each["y"].text);
        if (const auto& ends = each["ranges"].numbers;
            x && y && ends.size() == 4 && ends[0] < ends[1] && ends[2] < ends[3]) {
            presentation.zoom[readPanel(each)] = {{*x, *y},
                                                  {{{ends[0], ends[1]}, each["log_x"].boolean() == true},
                                                   {{ends[2], ends[3]}, each["log_y"].boolean() == true}}};
        }
    }
    presentation.enlarged = stored.has("enlarged") ? std::optional(readPanel(stored["enlarged"])) : std::nullopt;
}

void writeWindowView(const WindowView& view, const LoadRequest& request, Output& out)
{
    View portable = view.portable();
    if (std::optional<CompareChoice>& choice = portable.comparison) {
        for (SideChoice* side : {&choice->base, &choice->candidate}) {
            side->recipes = absolutePathIn(request, side->recipes);
            std::ranges::transform(side->sources, side->sources.begin(),
                                   [&request](const std::string& path) { return absolutePathIn(request, path); });
        }
    }
    out.raw().beginObject("view");
    out.text("page", pageNames(view.page));
    snapshot::writeView(portable, out);
    writeZooms(view.presentation, out);
    out.flag("all_pairs", !view.showsChangedOnly);
    out.text("history_series", view.history.series);
    snapshot::writeMetric("history_metric", view.history.metric, out);
    snapshot::writeNumber("history_at", view.history.at, out);
    out.texts("points", view.selection.points);
    out.text("curve", view.selection.curve);
    out.text("pair", view.selection.pair);
    out.texts("finding", view.selection.finding);
    out.raw().end();
}

WindowView readWindowView(const Value& stored)
{
    WindowView view{pageNames.named(stored["page"].text).value_or(PageId::Overview)};
    view.take(snapshot::readView(stored));
    readZooms(stored, view.presentation);
    view.showsChangedOnly = stored["all_pairs"].boolean() != true;
    view.history = {std::string(stored["history_series"].text), metricNamed(stored["history_metric"].text),
                    stored["history_at"].number()};
    view.selection = {textsOf(stored["points"]), std::string(stored["curve"].text), std::string(stored["pair"].text),
                      textsOf(stored["finding"])};
    return view;
}

void writeReview(const ReviewNotes& review, Output& out)
{
    out.raw().beginObject("review");
    out.text("outcome", review.outcome.lead);
    out.text("grounds", review.outcome.text);
    out.texts("command", review.command);
    out.texts("headings", review.signOff.headings);
    out.raw().beginArray("sign_off");
    for (const auto& row : review.signOff.rows) {
        out.raw().beginArray();
        for (const Cell& cell : row) {
            out.raw().texts({}, {cell.text, std::string(toneNames(cell.tone))});
        }
        out.raw().end();
    }
    out.raw().end();
    out.raw().end();
}

ReviewNotes readReview(const Value& stored)
{
    ReviewNotes review{{std::string(stored["grounds"].text), std::string(stored["outcome"].text)},
                       {textsOf(stored["headings"]), {}},
                       textsOf(stored["command"])};
    for (const Value& row : stored["sign_off"].children) {
        auto& cells = review.signOff.rows.emplace_back();
        for (const Value& cell : row.children) {
            std::vector<std::string> parts = textsOf(cell);
            parts.resize(2);
            cells.push_back({parts[0], {}, false, toneNames.named(parts[1]).value_or(Tone::Plain)});
        }
        cells.resize(review.signOff.headings.size());
    }
    return review;
}

} // namespace

std::string absolutePathIn(const LoadRequest& request, const std::string& path)
{
    const bool isNoPath = path.empty() || path == "-" || path == demoPath || request.pasted.contains(path);
    return isNoPath ? path : QFileInfo(QString::fromStdString(path)).absoluteFilePath().toStdString();
}

std::string workspaceText(const WorkspaceState& state)
{
    Output out([](std::string_view text, std::string_view /*key*/) { return QString::fromUtf8(text).toStdString(); });
    out.raw().beginObject();
    out.text("format", workspaceFormat);
    out.raw().number("schema", workspaceSchema);
    writeSources(state.sources, out);
    out.text("recipes", absolutePathIn(state.sources, state.recipes));
    writeWindowView(state.view, state.sources, out);
    out.text("plan", state.plan.text);
    out.text("plan_folder", state.plan.folder);
    if (state.review) {
        writeReview(*state.review, out);
    }
    return out.raw().finish();
}

Outcome<WorkspaceState> readWorkspace(std::string_view text)
{
    json::Parser parser;
    const auto document = parser.parse(text, json::Arrays::Whole);
    if (!document || (*document)["format"].text != workspaceFormat) {
        return failure(document ? "it is no workspace" : document.error().message);
    }
    const Value& stored = *document;
    if (stored["schema"].count() > workspaceSchema) {
        return failure(std::string("a newer Sweepscope wrote it"));
    }
    return WorkspaceState{readSources(stored),
                          std::string(stored["recipes"].text),
                          stored.has("review") ? std::optional(readReview(stored["review"])) : std::nullopt,
                          readWindowView(stored["view"]),
                          {std::string(stored["plan"].text), std::string(stored["plan_folder"].text)}};
}

} // namespace sweepscope
