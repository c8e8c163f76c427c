#include "core/render/text/evals_report.h"

#include "core/curves/series_key.h"
#include "core/render/text/document.h"
#include "core/render/text/points_report.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

Cell countCell(std::optional<int> count)
{
    return Cell::of(std::optional<double>(count));
}

Cell remarksOn(const Eval& eval)
{
    if (eval.scores.empty() || eval.belowFloor() != nullptr) {
        const std::string floor = valueWithUnit(Metric::Accuracy, eval.floor.value_or(Cited()).value);
        return {eval.scores.empty() ? "broke" : "below its floor of " + floor, {}, false, Tone::Bad};
    }
    if (const auto change = eval.sibling ? changeBetween(*eval.sibling, eval) : failure(std::string());
        change && change->isLoss()) {
        return {"below its sibling's " + change->from->text(), {}, false, Tone::Bad};
    }
    return Cell::of(eval.isSubtask ? "part of a group" : "");
}

Table evalsCsvTable(const EvalList& evals)
{
    Table table{{"task", "metric", "score", "stderr", "samples", "shots", "floor", "concurrency", "path"}, {}};
    std::ranges::transform(allLabels(), std::back_inserter(table.headings),
                           [](Label label) { return std::string(name(label)); });
    for (const Eval* eval : evals) {
        const Score* score = eval->scores.empty() ? nullptr : eval->scores.data();
        auto& row = table.rows.emplace_back(
            std::vector{Cell::of(eval->task.text()), score ? Cell::of(score->metric.text()) : Cell(),
                        score ? Cell::of(score->value) : Cell(), score ? Cell::of(eval->errorOf(*score)) : Cell(),
                        countCell(eval->samples), Cell::of(eval->subject.setting(eval_conditions::shots)),
                        eval->floor ? Cell::of(eval->floor.value_or(Cited()).value) : Cell(),
                        cellOf(eval->subject, Metric::Concurrency), cellOf(eval->subject, Attribute::Path)});
        std::ranges::transform(allLabels(), std::back_inserter(row),
                               [eval](Label label) { return cellOf(eval->subject, label); });
    }
    return table;
}

} // namespace

Table evalsTable(const EvalList& evals)
{
    Table table{{"Model", "Deployment", "Task", "Metric", "Score", "Error", "Samples", "Shots", "Date", "Remarks"}, {}};
    for (const Eval* eval : evals) {
        const Point& subject = eval->subject;
        const bool isLabelled = !seriesKeyOf(subject, defaultSeriesFields()).values.empty();
        auto& row = table.rows.emplace_back(std::vector{
            cellOf(subject, Label::Model), Cell::of(isLabelled ? describeRun(subject) : subject.caption.text()),
            Cell::of(eval->task.text()), Cell(), Cell(), Cell(), countCell(eval->samples),
            Cell::of(subject.setting(eval_conditions::shots)), cellOf(subject, Label::Date), remarksOn(*eval)});
        if (!eval->scores.empty()) {
            const Score& score = eval->scores.front();
            row[3] = Cell::of(score.metric.text());
            row[4] = Cell::figure(score.text(), score.value);
            if (const auto error = eval->errorOf(score)) {
                row[5] =
                    Cell::figure("± " + (score.isShare() ? withDecimals(100 * *error, 1) : readable(*error)), *error);
            }
        }
    }
    table.dropEmptyColumns();
    return table;
}

void writeEvalMembers(const Eval& eval, json::Writer& writer)
{
    const auto writeKnown = [&writer](std::string_view key, std::optional<double> value) {
        if (value) {
            writer.number(key, *value);
        }
    };
    const auto writeScore = [&](const Score& score) {
        writer.text("metric", score.metric.text());
        writer.number("score", score.value);
        writeKnown("stderr", eval.errorOf(score));
    };
    writer.text("task", eval.task.text());
    writer.text("status", name(eval.scores.empty() ? Status::Failed : Status::Ok));
    if (!eval.scores.empty()) {
        writeScore(eval.scores.front());
        writer.beginArray("other_scores");
        for (const Score& score : std::span(eval.scores).subspan(1)) {
            writer.beginObject();
            writeScore(score);
            writer.end();
        }
        writer.end();
    }
    writeKnown("samples", eval.samples);
    writeKnown("floor", eval.floor ? std::optional(eval.floor->value) : std::nullopt);
    writeKnown("concurrency", eval.subject.figures[Metric::Concurrency]);
    for (const Label label : allLabels()) {
        if (eval.subject.labels.has(label)) {
            writer.text(name(label), eval.subject.label(label).text());
        }
    }
    writer.beginObject("conditions");
    for (const Setting& setting : eval.subject.settings) {
        writer.text(setting.name.text(), setting.value.text());
    }
    writer.end();
    for (const auto& [key, isSo] : {std::pair("subtask", eval.isSubtask), std::pair("joined", eval.isJoined)}) {
        writer.literal(key, isSo ? "true" : "false");
    }
    writeSource("source", eval.subject.source, writer);
}

std::string evalsReport(const EvalList& evals, const std::vector<Problem>& problems, OutputFormat format)
{
    if (format == OutputFormat::Json) {
        json::Writer writer = beginDocument();
        writer.beginArray("evals");
        for (const Eval* eval : evals) {
            writer.beginObject();
            writeEvalMembers(*eval, writer);
            writer.end();
        }
        writer.end();
        return finishDocument(writer, problems);
    }
    if (format == OutputFormat::Csv) {
        return asCsv(evalsCsvTable(evals));
    }
    if (evals.empty()) {
        return "No evals.\n";
    }
    return format == OutputFormat::Markdown ? asMarkdown(evalsTable(evals)) : asText(evalsTable(evals));
}

} // namespace sweepscope
