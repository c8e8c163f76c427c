#include "core/report/points_report.h"

#include "core/analysis/recipe_join.h"
#include "core/report/document.h"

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

void writePoint(const Point& point, const std::vector<Field>& fields, json::Writer& writer)
{
    writer.beginObject();
    writer.text("id", point.id);
    writer.text("status", name(point.status));
    if (!point.ok()) {
        writer.text("reason", point.reason);
    }
    writer.text("bucket", name(point.bucket));
    if (point.illustrative) {
        writer.literal("illustrative", "true");
    }
    writer.beginObject("source");
    writer.text("path", textOf(point, Attribute::Path));
    writer.text("format", point.source.format);
    writer.number("line", point.source.line);
    writer.number("record", point.source.record);
    writer.end();
    writeValues(point, fields, writer);
    if (!point.settings.empty()) {
        writer.beginObject("settings");
        for (const Setting& setting : point.settings) {
            writer.text(setting.name.text(), setting.value.text());
        }
        writer.end();
    }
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
    writeOrigins(point, fields, writer);
    writer.end();
}

Table tableOf(const PointList& points, const std::vector<Field>& fields)
{
    Table table{{"id"}, {}};
    for (const Field field : fields) {
        table.headings.emplace_back(name(field));
    }
    table.headings.emplace_back("reason");
    for (const Point* point : points) {
        auto& row = table.rows.emplace_back(std::vector{Cell::of(point->id)});
        for (const Field field : fields) {
            row.push_back(cellOf(*point, field));
        }
        row.push_back(Cell::of(point->reason));
    }
    return table;
}

} // namespace

Cell cellOf(const Point& point, Field field)
{
    const auto* metric = std::get_if<Metric>(&field);
    return metric ? Cell::of(point.figures[*metric]) : Cell::of(textOf(point, field));
}

std::string pointsReport(const PointList& points, const std::vector<Problem>& problems, OutputFormat format)
{
    std::vector<Field> fields = labelsAndMetrics();
    if (format == OutputFormat::Json) {
        json::Writer writer = beginDocument();
        writer.beginArray("points");
        for (const Point* point : points) {
            writePoint(*point, fields, writer);
        }
        writer.end();
        return finishDocument(writer, problems);
    }
    if (format == OutputFormat::Csv) {
        fields.insert(fields.begin(), {Attribute::Status, Attribute::Bucket, Attribute::Path, Attribute::Format});
        return asCsv(tableOf(points, fields));
    }
    if (points.empty()) {
        return "No points.\n";
    }
    Table table = tableOf(points, {Attribute::Status, Label::Model, Attribute::Workload, Label::Hardware,
                                   Label::Framework, Label::Precision, Label::Spec, Label::Arm, Label::Folder,
                                   Metric::Gpus, Metric::Concurrency, Metric::RequestRate, Metric::Interactivity,
                                   Metric::TotalTputPerGpu, Metric::OutputTput, Metric::TtftP50});
    table.dropEmptyColumns();
    return format == OutputFormat::Markdown ? asMarkdown(table) : asText(table);
}

} // namespace sweepscope
