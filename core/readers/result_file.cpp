#include "core/readers/result_file.h"

#include "core/readers/formats/power_logs.h"
#include "core/readers/json_results.h"
#include "core/readers/registry.h"
#include "core/readers/tables/columns.h"
#include "core/readers/tables/delimited.h"
#include "core/readers/tables/piped.h"
#include "core/support/json/records.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace sweepscope {
namespace {

bool foundAnything(const FileResults& results)
{
    return !results.points.empty() || !results.problems.empty() || !results.questions.empty();
}

void readTables(FileReading& reading, const Progress& progress)
{
    std::vector<Grid> grids = pipedTables(reading.text());
    if (grids.empty()) {
        grids = delimitedTables(reading.text(), [&reading](std::string_view cell) {
            return cell == "avg_ts" || namesPowerDraw(cell) || isKnownHeading(cell, reading.choices());
        });
    }
    int number = 0;
    for (Grid& grid : grids) {
        grid.number = grids.size() > 1 ? ++number : 0;
    }
    const int cutAt = !grids.empty() && grids.back().isCut ? grids.back().end().line : 0;
    const auto widest =
        std::ranges::find(grids, mostColumns, [](const Grid& grid) { return grid.header.cells.size(); });
    const int tooWideAt = widest == grids.end() ? 0 : widest->header.place.line;
    readToolsTables(grids, reading);
    // A damaged table of accuracy must not cost the table of speed beside it.
    if (const FileResults& found = reading.results();
        found.points.empty() && (found.problems.empty() || !found.evals.empty())) {
        readTypedTables(grids, reading, progress);
    } else if (!grids.empty()) {
        // Beside a tool's own output, a typed table nearly always repeats it.
        FileReading typed = reading;
        readTypedTables(grids, typed, progress);
        if (typed.results().points.size() > reading.results().points.size()) {
            reading.results().notices.push_back(
                reading.displayPath() + ": its own tables were not read, as it also holds a benchmark tool's output");
        }
        // But not its accuracy, which no benchmark tool prints.
        std::vector<Eval>& evals = reading.results().evals;
        const auto typedEvals = std::span(typed.results().evals).subspan(evals.size());
        for (Eval& eval : evals.empty() ? typedEvals : std::span<Eval>()) {
            eval.ownRecord.reset();
            evals.push_back(std::move(eval));
        }
    }
    if (tooWideAt > 0 && foundAnything(reading.results())) {
        reading.report(tooWideAt, "this table reaches the limit of 2,000 columns, and any further were not read");
    }
    if (cutAt > 0 && foundAnything(reading.results())) {
        reading.report(cutAt, "the file has more than the limit of 10,000,000 cells, so the rest was not read");
    }
}

} // namespace

FileResults readResults(const std::shared_ptr<const SourceFile>& file, std::string_view text, Progress& progress,
                        const TableChoices& choices)
{
    const std::string_view content = trimmed(text);
    if (content.find_first_not_of("[ \t\r\n") == std::string_view::npos && !content.starts_with("[[")) {
        FileResults nothing;
        nothing.problems = {{file->displayPath,
                             {},
                             content.empty() ? "the file is empty" : "the file ends before its array is closed"}};
        nothing.damaged = nothing.unfinished = true;
        return nothing;
    }
    const auto readWith = [&](const auto& read) {
        FileReading reading(file, text, choices);
        read(reading);
        return std::move(reading.results());
    };
    const auto asJson = [&progress](FileReading& reading) { readJsonResults(reading, progress); };
    const auto asConsole = [&progress](FileReading& reading) {
        readConsoleText(reading.text(), {}, reading, progress);
    };

    if (json::startsLikeRecords(content) || replaced(squeezed(content.substr(0, 64)), " ", "") == "[]") {
        FileResults results = readWith(asJson);
        // A log may begin with a line of JSON.
        if (!results.hasEvidence() && results.damaged) {
            if (FileResults log = readWith(asConsole); !log.points.empty()) {
                return log;
            }
        }
        return results;
    }
    FileResults results = readWith([&](FileReading& reading) {
        asConsole(reading);
        readPrintedAccuracy(reading);
        readTables(reading, progress);
    });
    results.isOfAKnownFormat = foundAnything(results) || results.hasEvidence() || !results.notices.empty();
    if (!results.isOfAKnownFormat) {
        results = readWith(asJson);
        if (!results.hasEvidence()) {
            // One remark on the file says more than one on each of its lines.
            results = {};
            results.problems = {{file->displayPath, 1, fmt::format("not a result of {}", knownFormats())}};
            results.damaged = !content.starts_with('[');
        }
    }
    return results;
}

} // namespace sweepscope
