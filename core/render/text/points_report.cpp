#include "core/render/text/points_report.h"

#include "core/analysis/recipe_join.h"
#include "core/analysis/search.h"
#include "core/curves/series_key.h"
#include "core/render/text/document.h"
#include "core/support/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace sweepscope {
namespace {

std::vector<Field> labelsAndMetrics()
{
    std::vector<Field> fields(allLabels().begin(), allLabels().end());
    for (const MetricInfo& row : allMetrics()) {
        fields.emplace_back(row.metric);
    }
    return fields;
}

void writeValues(const Point& point, const std::vector<Field>& fields, json::Writer& writer)
{
    for (const Field field : fields) {
        if (const Cell cell = cellOf(point, field); cell.number) {
            writer.number(name(field), *cell.number);
        } else if (!cell.empty()) {
            writer.text(name(field), cell.text);
        }
    }
}

void writeOrigins(const Point& point, const std::vector<Field>& fields, json::Writer& writer)
{
    std::vector<std::string> inferred;
    writer.beginObject("origins");
    for (const Field field : fields) {
        if (const Origin* origin = originOf(point, field)) {
            writer.text(name(field), origin->detail.text());
            if (origin->isInferred()) {
                inferred.emplace_back(name(field));
            }
        }
    }
    writer.end();
    if (!inferred.empty()) {
        writer.texts("inferred", inferred);
    }
}

void writeJoin(const RecipeJoin& join, json::Writer& writer)
{
    if (!join.sweep) {
        writer.texts("recipe_candidates", join.candidates);
        return;
    }
    writer.beginObject("recipe");
    writer.text("sweep", join.sweep->name);
    writer.text("block", join.block->name);
    if (join.recipe) {
        writer.text("path", join.recipe->file->path());
        writer.text("name", join.recipe->name());
    }
    writer.end();
}

Table tableOf(std::span<const Point* const> points, const std::vector<Field>& fields)
{
    Table table{{"id"}, {}};
    for (const Field field : fields) {
        table.headings.emplace_back(name(field));
    }
    // Newer columns come after it, so that the older keep their places.
    const auto reasonAt = 1 + (std::ranges::find(fields, Field(Metric::DraftDepth)) - fields.begin());
    table.headings.insert(table.headings.begin() + reasonAt, "reason");
    table.headings.insert(table.headings.end(), {"unverified", "illustrative"});
    for (const Point* point : points) {
        auto& row = table.rows.emplace_back(std::vector{Cell::of(point->id)});
        for (const Field field : fields) {
            row.push_back(cellOf(*point, field));
        }
        row.insert(row.begin() + reasonAt, Cell::of(point->reason.text()));
        row.insert(row.end(), {Cell::of(point->unverified.text()), Cell::of(point->illustrative ? "true" : "")});
    }
    return table;
}

void writeTags(const Point& point, json::Writer& writer)
{
    const auto isOwn = [](const Tag& tag) { return tag.isListed() && !tag.isACopy(); };
    if (std::ranges::any_of(point.tags, isOwn)) {
        writer.beginObject("tags");
        for (const Tag& tag : point.tags) {
            if (isOwn(tag)) {
                writer.text(tag.key.text(), tag.shownValue());
            }
        }
        writer.end();
    }
}

void writeSearches(const std::vector<SearchState>& searches, json::Writer& writer)
{
    writer.beginArray("searches");
    for (const SearchState& state : searches) {
        const Point& run = *state.runs.front();
        writer.beginObject();
        if (run.labels.has(Label::Arm)) {
            writer.text("arm", run.label(Label::Arm).text());
        }
        const auto write = [&writer](std::string_view key, std::optional<double> value) {
            if (value) {
                writer.number(key, *value);
            }
        };
        write("isl", run.figures[Metric::Isl]);
        write("osl", run.figures[Metric::Osl]);
        writer.text("load", info(state.search.load).name);
        writer.text("outcome", name(state.stage));
        write("highest", state.hasAnswer() ? state.loadOf(state.meeting) : std::nullopt);
        write("misses_at", state.loadOf(state.missing));
        writer.count("runs", state.runs.size());
        writer.text("text", state.sentence());
        writer.end();
    }
    writer.end();
}

} // namespace

void writeSource(std::string_view key, const Source& source, json::Writer& writer)
{
    writer.beginObject(key);
    writer.text("path", source.file->displayPath);
    writer.text("format", source.format->name);
    writer.number("line", source.line);
    writer.number("record", source.record);
    if (!source.file->snapshot.empty()) {
        writer.text("snapshot", source.file->snapshot);
    }
    writer.end();
}

void writePointMembers(const Point& point, json::Writer& writer)
{
    static const std::vector<Field> fields = labelsAndMetrics();
    writer.text("id", point.id);
    writer.text("status", name(point.status));
    if (!point.ok()) {
        writer.text("reason", point.reason.text());
    }
    writer.text("bucket", name(point.bucket));
    if (point.illustrative) {
        writer.literal("illustrative", "true");
    }
    if (point.isSimulated()) {
        writer.literal("simulated", "true");
    }
    if (!point.unverified.empty()) {
        writer.literal("unverified", "true");
        writer.text("unverified_reason", point.unverified.text());
    }
    if (!point.caption.empty()) {
        writer.text("caption", point.caption.text());
    }
    writeSource("source", point.source, writer);
    if (!point.alsoIn.empty()) {
        writer.beginArray("also_in");
        for (const Source& source : point.alsoIn) {
            writeSource({}, source, writer);
        }
        writer.end();
    }
    writeValues(point, fields, writer);
    if (!point.ranges.empty()) {
        writer.beginObject("ranges");
        for (const auto& [metric, range] : point.ranges) {
            writer.numbers(info(metric).name, {range.low, range.high});
        }
        writer.end();
    }
    if (!point.settings.empty()) {
        writer.beginObject("settings");
        for (const Setting& setting : point.settings) {
            writer.text(setting.name.text(), setting.value.text());
        }
        writer.end();
    }
    writeTags(point, writer);
    if (!point.notes.empty()) {
        writer.beginArray("notes");
        for (const Symbol note : point.notes) {
            writer.text({}, note.text());
        }
        writer.end();
    }
    if (point.join) {
        writeJoin(*point.join, writer);
    }
    if (!point.slo.empty()) {
        writer.text("slo", point.slo.text());
    }
    writeOrigins(point, fields, writer);
}

Cell cellOf(const Point& point, Field field)
{
    const auto* metric = std::get_if<Metric>(&field);
    return metric ? Cell::of(point.figures[*metric]) : Cell::of(textOf(point, field));
}

Table pointsCsvTable(std::span<const Point* const> points)
{
    std::vector<Field> fields = labelsAndMetrics();
    // These come last, so that the older columns keep their places.
    const auto firstNewer = std::ranges::find(fields, Field(Metric::InteractivityE2eP90));
    std::vector<Field> newer(firstNewer, fields.end());
    newer.insert(newer.begin(), Attribute::Tags);
    fields.erase(firstNewer, fields.end());
    fields.insert(fields.begin(), {Attribute::Status, Attribute::Bucket, Attribute::Path, Attribute::Format});
    Table table = tableOf(points, fields);
    for (const Field field : newer) {
        table.headings.emplace_back(name(field));
        for (std::size_t i = 0; i < points.size(); ++i) {
            table.rows[i].push_back(cellOf(*points[i], field));
        }
    }
    return table;
}

std::string pointsReport(const PointList& points, const Dataset& dataset, OutputFormat format)
{
    const std::vector<SearchState> searches = searchesIn(dataset.points, points);
    if (format == OutputFormat::Json) {
        json::Writer writer = beginDocument();
        writer.beginArray("points");
        for (const Point* point : points) {
            writer.beginObject();
            writePointMembers(*point, writer);
            writer.end();
        }
        writer.end();
        if (!searches.empty()) {
            writeSearches(searches, writer);
        }
        const Statements said = dataset.statements();
        for (const auto& [key, texts] : {std::pair("notes", &said.notes), std::pair("claims", &said.claims),
                                         std::pair("non_claims", &said.nonClaims)}) {
            if (!texts->empty()) {
                writer.texts(key, *texts);
            }
        }
        return finishDocument(writer, dataset.problemsAndQuestions());
    }
    if (format == OutputFormat::Csv) {
        return asCsvInParts(points, pointsCsvTable);
    }
    if (points.empty()) {
        return "No points.\n";
    }
    std::vector<Field> fields{Attribute::Status, Label::Model, Attribute::Workload};
    std::ranges::copy(defaultSeriesFields(), std::back_inserter(fields));
    fields.insert(fields.end(), {Metric::Gpus, Metric::Concurrency, Metric::BatchSize, Metric::RequestRate,
                                 Metric::Interactivity, Metric::TotalTputPerGpu, Metric::OutputTput, Metric::TtftP50});
    const auto isAnyOf = [&points](const auto& test) { return std::ranges::any_of(points, test); };
    // Many tables and tools give only means, or only the total.
    for (const auto& [usual, other] :
         {std::pair(Metric::OutputTput, Metric::TotalTput), std::pair(Metric::Interactivity, Metric::TpotMean),
          std::pair(Metric::TtftP50, Metric::TtftMean)}) {
        if (isAnyOf([usual, other](const Point* point) {
                return !point->figures.has(usual) && point->figures.has(other);
            })) {
            fields.emplace_back(other);
        }
    }
    fields.insert(fields.end(),
                  {Metric::Goodput, Metric::SloAttainment, Metric::JoulesPerOutputToken, Metric::Accuracy});
    if (isAnyOf([](const Point* point) { return point->bucket != Bucket::Serving; })) {
        fields.insert(fields.begin() + 1, Attribute::Bucket);
    }
    Table table = tableOf(points, fields);
    // One long reason would widen every row. JSON and CSV have each in full.
    constexpr std::size_t longestReason = 160;
    for (std::vector<Cell>& row : table.rows) {
        Cell& reason = row[row.size() - 3];
        Cell& unverified = row[row.size() - 2];
        reason.text = shortened(reason.text, longestReason);
        unverified.text = unverified.empty() ? "" : "yes";
    }
    table.dropEmptyColumns();
    std::string text = format == OutputFormat::Markdown ? asMarkdown(table) : asText(table);
    for (const SearchState& state : searches) {
        text += fmt::format("\n{}\n", format == OutputFormat::Markdown ? markdownText(state.sentence())
                                                                       : printable(state.sentence()));
    }
    return text;
}

} // namespace sweepscope
