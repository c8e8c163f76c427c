#include "core/model/canonical_names.h"
#include "core/model/workload.h"
#include "core/readers/formats/reader.h"
#include "core/readers/tables/cell.h"
#include "core/readers/tables/reshape.h"
#include "core/readers/tables/row_values.h"
#include "core/readers/tables/surroundings.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

// CSV, TSV and Markdown tables that people type.
namespace sweepscope {

extern const Format typedTableFormat{"table", PathTells::Deployment, {}, Format::Form::Typed};

namespace {

struct Table {
    Grid grid;
    Layout layout;

    /// As against one of accuracy alone.
    bool hasSpeed() const
    {
        return std::ranges::any_of(layout.columns, [](const Column& column) {
            return column.heading.measures() && !column.heading.is(Metric::Accuracy);
        });
    }
};

/// What the title and the words above a table say of all its rows.
class Context {
public:
    Context(const Grid& grid, const SetUp& setUp, bool isOneOfSeveral)
        : m_setUp(setUp),
          m_lengths(lengthsIn(grid.title)),
          m_concurrency(concurrencyIn(grid.title)),
          m_name(isOneOfSeveral ? curveName(grid.title) : ""),
          m_place(grid.place())
    {
        m_lengths = m_lengths ? m_lengths : lengthsIn(grid.prose);
        m_lengths = m_lengths ? m_lengths : setUp.lengths();
        const std::string title = lowercase(grid.title);
        const auto words = split(title, " ():,");
        if (isAmong("supplemental", words)) {
            m_bucket = Bucket::Supplemental;
        } else if (isAmong("direct", words) && !contains(title, "compar")) {
            m_bucket = Bucket::Direct;
        }
    }

    void supply(Point& point) const
    {
        const Origin origin = Origin::nearbyText();
        auto& figures = point.figures;
        if (m_lengths && !figures.has(Metric::Isl) && !figures.has(Metric::Osl) && !point.labels.has(Label::Scenario) &&
            fitsMeans(point, m_lengths->input, m_lengths->output)) {
            figures.set(Metric::Isl, m_lengths->input, origin);
            figures.set(Metric::Osl, m_lengths->output, origin);
        }
        figures.offer(Metric::Concurrency, m_concurrency, origin);
        m_setUp.supplyDeployment(point, origin);
        point.bucket = point.bucket == Bucket::Serving ? m_bucket : point.bucket;
        // The tables of one page may be of different machines or models, which only their titles name.
        if (!m_name.empty()) {
            const Symbol arm = point.label(Label::Arm);
            point.labels.set(Label::Arm, Symbol(arm.empty() ? m_name : fmt::format("{} · {}", arm.text(), m_name)),
                             origin);
        }
        point.addTag(tag_keys::table, m_place, Tag::Kind::Heading);
    }

private:
    const SetUp& m_setUp;
    std::optional<StatedLengths> m_lengths;
    std::optional<double> m_concurrency;
    std::string m_name;
    std::string m_place;
    Bucket m_bucket = Bucket::Serving;
};

void readRow(const Table& table, const GridRow& row, const Context& context, FileReading& reading)
{
    // Reshaping leaves no cells of a row that it could not take apart.
    const auto fault = row.cells.empty() ? "this row's cells do not match the headings" : table.grid.faultIn(row);
    auto run = fault && (row.filledCells() != 1 || row.isOpen || quantityIn(row.cell(0)))
                   ? failure(*fault)
                   : contentsOf(row, table.layout);
    if (!run) {
        reading.report(row.place.line, run.error(), row.isOpen);
        return;
    }
    Point& point = run->run;
    // A name such as "a-vs-vllm.md" says nothing of a row that has a name of its own.
    const bool isNamed = point.labels.has(Label::Arm) || point.labels.has(Label::Framework);
    context.supply(point);
    if (run->hasSpeed) {
        reading.add(point, typedTableFormat, row.place, {}, isNamed ? PathTells::Series : PathTells::Deployment);
    }
    for (Eval& eval : run->evals) {
        eval.subject.labels = point.labels;
        eval.subject.topology = point.topology;
        eval.subject.variant = Symbol(table.grid.place());
        eval.subject.caption = point.caption.empty() ? point.label(Label::Arm) : point.caption;
        eval.subject.figures.offer(Metric::Concurrency, point.figures[Metric::Concurrency],
                                   Origin::recorded("the row"));
        eval.ownRecord = run->hasSpeed ? std::optional(reading.results().points.back().source.record) : std::nullopt;
        reading.add(std::move(eval), typedTableFormat, row.place);
    }
    if (!run->fault.empty()) {
        reading.report(row.place.line, run->fault);
    }
}

} // namespace

void readTypedTables(const std::vector<Grid>& grids, FileReading& reading, const Progress& progress)
{
    std::vector<Table> tables;
    std::set<std::string> titles;
    for (const Grid& written : grids) {
        Grid grid = withARunPerRow(written, reading.choices());
        grid.number = written.number;
        const auto measures = [](const std::string& cell) { return headingOf(cell).measures(); };
        if (grids.size() == 1 && written.rows.empty() && std::ranges::count_if(written.header.cells, measures) > 1) {
            reading.report(written.header.place.line, "this table has headings but no rows", true);
        }
        if (auto layout = layoutOf(grid, reading.choices(), reading.displayPath())) {
            if (const Table& table = tables.emplace_back(Table{std::move(grid), std::move(*layout)});
                table.hasSpeed()) {
                titles.insert(curveName(table.grid.title));
            }
        }
    }
    if (tables.empty()) {
        return;
    }
    const SetUp setUp(grids);
    for (const Table& table : tables) {
        for (const ColumnQuestion& question : table.layout.questions) {
            auto& asked = reading.results().questions;
            if (std::ranges::find(asked, question.heading, &ColumnQuestion::heading) == asked.end()) {
                asked.push_back(question);
            }
        }
        const Context context(table.grid, setUp, titles.size() > 1 && table.hasSpeed());
        for (std::size_t i = 0; i < table.grid.rows.size() && !progress.cancelled(); ++i) {
            readRow(table, table.grid.rows[i], context, reading);
        }
    }
}

} // namespace sweepscope
