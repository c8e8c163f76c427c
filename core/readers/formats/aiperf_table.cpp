#include "core/model/point_id.h"
#include "core/readers/formats/aiperf_common.h"
#include "core/readers/formats/bench_serving_common.h"
#include "core/readers/formats/reader.h"
#include "core/readers/tables/cell.h"
#include "core/readers/tables/surroundings.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

// The CSV export of AIPerf and GenAI-Perf, and the box that they print.
namespace sweepscope {

extern const Format aiperfCsvFormat{"aiperf-csv", PathTells::Load, "aiperf"};

namespace {

/// "Time To First Token (ms)" is time_to_first_token in ms. With "(error-adjusted)" before the unit, it is another key.
struct RowName {
    std::string key;
    std::string unit;

    explicit RowName(std::string_view label)
    {
        const std::size_t open = std::min(label.rfind('('), label.size());
        key = replaced(replaced(lowercase(squeezed(label.substr(0, open))), " ", "_"), "-", "_");
        const auto parts = split(label.substr(open), "() ");
        unit = parts.empty() ? "" : parts.front();
    }
};

bool hasMetricRows(const Grid& grid, std::string_view valueHeading)
{
    return (grid.column("metric") || grid.column("statistic")) && grid.column(valueHeading);
}

std::size_t nameColumn(const Grid& grid)
{
    return grid.column("metric").value_or(grid.column("statistic").value_or(0));
}

/// The box wraps a long name onto rows of its own.
std::vector<GridRow> unwrappedRows(const Grid& grid)
{
    std::vector<GridRow> rows;
    const std::size_t names = nameColumn(grid);
    for (const GridRow& row : grid.rows) {
        if (grid.delimiter == '|' && !rows.empty() && row.filledCells() == 1 && !row.cell(names).empty()) {
            rows.back().cells.at(names).append(" ").append(row.cell(names));
        } else if (names < row.cells.size()) {
            rows.push_back(row);
        }
    }
    return rows;
}

bool hasRow(const Grid& grid, std::initializer_list<std::string_view> keys)
{
    return std::ranges::any_of(unwrappedRows(grid), [&](const GridRow& row) {
        return isOneOf(RowName(row.cell(nameColumn(grid))).key, keys);
    });
}

bool startsARun(const Grid& grid)
{
    return (hasMetricRows(grid, "avg") && hasRow(grid, {"request_latency", "error_input_sequence_length"})) ||
           (hasMetricRows(grid, "value") && hasRow(grid, {"error_request_count"}));
}

/// The figure that a cell is, and what to multiply it by.
std::optional<std::pair<Metric, std::optional<double>>> figureOf(const RowName& name, std::string_view heading)
{
    const auto statistic = heading == "value" ? Statistic::Mean : statisticNamed(heading);
    const auto* latency = std::ranges::find(aiperf::latencyNames, name.key, &LatencyName::suffix);
    if (statistic && latency != aiperf::latencyNames.end()) {
        return std::pair(latencyMetric(latency->kind, *statistic), millisecondsIn(name.unit));
    }
    if (statistic != Statistic::Mean) {
        return std::nullopt;
    }
    if (const auto unit = millisecondsIn(name.unit); unit && name.key == "benchmark_duration") {
        return std::pair(Metric::Duration, *unit / 1000);
    }
    const auto* figure = std::ranges::find(aiperf::figureNames, name.key, &std::pair<std::string_view, Metric>::first);
    if (figure == aiperf::figureNames.end()) {
        return std::nullopt;
    }
    return std::pair(figure->second, 1.0);
}

void readAiperfRow(const Grid& grid, const GridRow& row, DecimalMark mark, Point& point, FileReading& reading)
{
    const std::string_view label = row.cell(nameColumn(grid));
    const RowName name(label);
    if (const auto fault = grid.faultIn(row)) {
        reading.report(row.place.line, *fault, row.isOpen);
        return;
    }
    for (std::size_t column = 0; column < grid.header.cells.size(); ++column) {
        const std::string heading = lowercase(grid.header.cells[column]);
        const auto figure = figureOf(name, heading);
        // The box cuts a number that does not fit.
        if (!figure || isBlank(row.cell(column)) || row.cell(column).ends_with("…")) {
            continue;
        }
        const auto value = plainNumber(row.cell(column), mark);
        const auto& [metric, scale] = *figure;
        if (!value || !scale) {
            reading.report(row.place.line, value ? fmt::format("'{}' states no unit of time", label)
                                                 : notANumber(label, row.cell(column)));
            return;
        }
        point.figures.offer(metric, *value * *scale, Origin::recorded(fmt::format("{}: {}", label, heading)));
    }
}

/// The box does not say what was run. AIPerf prints its command below it, wrapped, and GenAI-Perf logs it above.
std::string_view printedCommand(std::string_view above, std::string_view below)
{
    if (const std::size_t start = below.find("CLI Command:"); start != std::string_view::npos) {
        below.remove_prefix(start);
        return below.substr(0, std::min({below.find("Benchmark Duration"), below.find("Export"), below.find("```")}));
    }
    above.remove_prefix(std::min(above.rfind("Running Perf Analyzer"), above.size()));
    return above.substr(0, above.find_first_of("\r\n"));
}

void applyCommand(std::string_view command, Point& point)
{
    constexpr std::string_view source = "the client's command";
    const auto words = split(command, " \t\r\n='\"");
    const auto valueOf = [&words](std::initializer_list<std::string_view> flags) {
        const auto flag = std::ranges::find_if(words, [flags](std::string_view word) { return isOneOf(word, flags); });
        return words.end() - flag > 1 ? *(flag + 1) : std::string_view();
    };
    const Origin origin = Origin::recorded(source);
    point.figures.offer(Metric::Concurrency, parseNumber(valueOf({"--concurrency", "--concurrency-range"})), origin);
    point.figures.offer(Metric::RequestRate, parseNumber(valueOf({"--request-rate", "--request-rate-range"})), origin);
    bench_serving::setModel(point, valueOf({"-m", "--model", "--model-names"}), source);
}

struct Run {
    Point point;
    Place place;
    std::optional<double> concurrencyInTitle;
    /// Its first table's place in the file.
    std::string table;
};

} // namespace

void readAiperfTables(std::vector<Grid>& grids, FileReading& reading)
{
    std::vector<Grid> others;
    std::vector<Run> runs;
    for (std::size_t i = 0; i < grids.size(); ++i) {
        if (!startsARun(grids[i])) {
            others.push_back(std::move(grids[i]));
            continue;
        }
        Point point;
        const Place first = grids[i].header.place;
        const DecimalMark mark =
            reading.choices().decimal.value_or(grids[i].decimalMark().value_or(DecimalMark::Point));
        const std::size_t last = i + 1 < grids.size() && hasMetricRows(grids[i + 1], "value") ? i + 1 : i;
        for (std::size_t part = i; part <= last; ++part) {
            for (const GridRow& row : unwrappedRows(grids[part])) {
                readAiperfRow(grids[part], row, mark, point, reading);
            }
        }
        aiperf::completeMetrics(point);
        fixId(point);
        point.addTag(tag_keys::heading, grids[i].delimiter == '|' ? grids[i].title : "", Tag::Kind::Heading);
        runs.push_back(
            {std::move(point), first.through(grids[last].end()), concurrencyIn(grids[i].title), grids[i].place()});
        i = last;
    }
    grids = std::move(others);

    const auto textBefore = [&runs, text = reading.text()](std::size_t run) {
        const std::size_t start = run == 0 ? 0 : runs[run - 1].place.offset + runs[run - 1].place.length;
        return text.substr(0, run < runs.size() ? runs[run].place.offset : text.size()).substr(start);
    };
    for (std::size_t i = 0; i < runs.size(); ++i) {
        Point& point = runs[i].point;
        applyCommand(printedCommand(textBefore(i), textBefore(i + 1)), point);
        point.figures.offer(Metric::Concurrency, runs[i].concurrencyInTitle, Origin::nearbyText());
        // Boxes that tell of no load are more likely a sweep than repeats.
        if (runs.size() > 1 && !point.figures.has(Metric::Concurrency) && !point.figures.has(Metric::RequestRate)) {
            point.addTag(tag_keys::table, runs[i].table, Tag::Kind::Heading);
        }
        reading.add(std::move(point), aiperfCsvFormat, runs[i].place);
    }
}

} // namespace sweepscope
