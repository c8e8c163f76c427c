#include "core/readers/tables/questions.h"

#include "core/model/captions.h"
#include "core/model/workload.h"
#include "core/readers/tables/cell.h"
#include "core/readers/tables/row_values.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace sweepscope {
namespace {

/// As `--column` takes them: "ttft_p50_ms" or "ttft_p50_s".
std::vector<std::string> meaningsOf(const std::vector<Metric>& metrics, std::optional<double> milliseconds,
                                    bool needsUnit)
{
    std::vector<std::string> names;
    for (const Metric metric : metrics) {
        const std::string name(info(metric).name);
        if (!isTime(metric)) {
            names.push_back(metric == Metric::AcceptanceRate ? "acceptance rate %" : name);
            continue;
        }
        for (const std::string_view unit : {"ms", "s", "us", "ns"}) {
            const bool isLikely = unit == "ms" || (needsUnit && unit == "s");
            if (milliseconds ? milliseconds == millisecondsIn(unit) : isLikely) {
                names.push_back(name.substr(0, name.rfind('_') + 1).append(unit));
            }
        }
    }
    return names;
}

constexpr std::size_t previewedRuns = 6;

std::string meaningShownFor(const Column& column)
{
    if (const auto* metric = std::get_if<Metric>(&column.heading.content)) {
        return std::string(info(*metric).name);
    }
    if (const auto* label = std::get_if<Label>(&column.heading.content)) {
        return std::string(info(*label).name);
    }
    using enum Aspect;
    static const std::map<Aspect, std::string> names{
        {Doubtful, ""},     {UnclearDate, ""},         {Device, "hardware"}, {Workload, "workload"}, {Series, "arm"},
        {Test, "scenario"}, {TestSpeed, "total_tput"}, {Tp, "topology"},     {Ep, "topology"},       {Pp, "topology"},
        {Dp, "topology"},   {Unknown, "tag"},          {Ignored, "ignore"}};
    const auto found = names.find(std::get<Aspect>(column.heading.content));
    return found == names.end() ? lowercase(column.name) : found->second;
}

TablePreview previewOf(const Grid& grid, const Layout& layout)
{
    constexpr std::size_t mostShown = 40;
    TablePreview preview{std::vector<TablePreview::Column>(std::min(layout.columns.size(), mostShown)),
                         grid.rows.size()};
    for (const Column& column : layout.columns) {
        if (column.index >= mostShown) {
            continue;
        }
        TablePreview::Column& shown = preview.columns[column.index] = {column.name, meaningShownFor(column)};
        for (const GridRow& row : grid.rows | std::views::take(previewedRuns)) {
            shown.cells.push_back(shortened(row.cell(column.index), 40));
        }
    }
    return preview;
}

/// So that it can be pasted into a shell.
std::string choosing(const std::string& heading, std::string_view meaning)
{
    return fmt::format("--column '{}={}'", replaced(heading, "'", "'\\''"), meaning);
}

std::string optionFor(const std::string& heading, const std::vector<std::string>& meanings)
{
    if (meanings.empty()) {
        return "--decimal point or --decimal comma";
    }
    std::vector<std::string> others(meanings.begin() + 1, meanings.end());
    others.emplace_back("ignore");
    return fmt::format("{} (or ={})", choosing(heading, meanings.front()), join(others, ", ="));
}

/// Whether the column's first figures can be of that meaning, as those in "ms" cannot be a throughput.
bool readsAs(const Grid& grid, Column column, const std::string& meaning)
{
    column.heading = headingOf(meaning);
    return std::ranges::all_of(grid.rows | std::views::take(200), [&](const GridRow& row) {
        return !quantityIn(row.cell(column.index)) || contentsOf(row, {{column}, {}}).has_value();
    });
}

ColumnQuestion questionOn(const Grid& grid, const Column& column)
{
    const Heading& heading = column.heading;
    ColumnQuestion question{.problem = {},
                            .heading = column.name,
                            .doubt = heading.doubt,
                            .sample = {},
                            .meanings = {},
                            .metrics = heading.candidates,
                            .keptAs = column.keptAs};
    const auto sample =
        std::ranges::find_if_not(grid.rows, [&column](const GridRow& row) { return isBlank(row.cell(column.index)); });
    question.sample = sample == grid.rows.end() ? "" : shortened(sample->cell(column.index), 40);
    if (holdsOfferedRates(grid, column.index, heading)) {
        question.metrics = {Metric::RequestRate};
    }
    if (heading.is(Aspect::UnclearDate)) {
        question.doubt = "has dates in which the day or the month may come first";
        question.meanings = {"date_mdy", "date_dmy"};
    } else if (!column.lacksAMark) {
        question.doubt += column.lacksAUnit && !contains(heading.doubt, "unit") ? " and states no unit" : "";
        question.meanings = meaningsOf(heading.candidates, heading.milliseconds, column.lacksAUnit);
        std::erase_if(question.meanings, [&](const std::string& meaning) { return !readsAs(grid, column, meaning); });
    }
    const bool fitsNothing = question.meanings.empty() && !column.lacksAMark;
    question.problem.message =
        fmt::format("column '{}' {}, as it {}; settle it with {}", column.name,
                    column.keptAs ? "counts only between the sides of this file" : "was left out", question.doubt,
                    fitsNothing ? choosing(column.name, "ignore") : optionFor(column.name, question.meanings));
    if (fitsNothing) {
        question.meanings = {"ignore"};
    }
    question.problem.line = grid.header.place.line;
    return question;
}

ColumnQuestion questionOn(const Disagreement& found)
{
    const std::string doubt =
        fmt::format("does not fit the figures as they were read, in {}", counted(found.rows, "row"));
    const std::string message =
        fmt::format("column '{}' {}: this one says {}; check the table, or ignore the column with {}", found.heading,
                    doubt, shortened(found.stated, 40), choosing(found.heading, "ignore"));
    return {.problem = {{}, found.line, message},
            .heading = found.heading,
            .doubt = doubt,
            .sample = shortened(found.stated, 40),
            .meanings = {"ignore"},
            .isADisagreement = true};
}

} // namespace

std::vector<ColumnQuestion> questionsOn(const Unfolded& table, const Layout& layout, const std::string& path)
{
    std::vector<ColumnQuestion> questions;
    questions.reserve(layout.open.size());
    for (const std::size_t index : layout.open) {
        questions.push_back(questionOn(table.grid, *std::ranges::find(layout.columns, index, &Column::index)));
    }
    for (const Disagreement& each : table.changes.disagreements) {
        questions.push_back(questionOn(each));
    }
    for (ColumnQuestion& question : questions) {
        question.problem.path = path;
        question.preview = previewOf(table.grid, layout);
    }
    return questions;
}

ColumnQuestion questionOnValues(const Grid& grid, const std::string& path)
{
    const std::string heading(unnamedValues);
    const std::vector<std::string> meanings{"output_tput", "total_tput", "ttft_mean_ms", "tpot_mean_ms", "e2e_mean_ms"};
    Layout layout;
    layout.columns.reserve(grid.header.cells.size());
    for (const std::string& name : grid.header.cells) {
        layout.columns.push_back(
            {layout.columns.size(),
             name,
             {quantityIn(grid.rows.front().cell(layout.columns.size())) && !namesAChange(name) ? Aspect::Doubtful
                                                                                               : Aspect::Unknown}});
    }
    return {.problem = {path, grid.header.place.line,
                        fmt::format("nothing says what this table's figures are; settle it with {}",
                                    optionFor(heading, meanings))},
            .heading = heading,
            .doubt = "stands for the figures of a table that does not say what they are",
            .sample = shortened(grid.rows.front().cells.back(), 40),
            .meanings = meanings,
            .preview = previewOf(grid, layout)};
}

} // namespace sweepscope
