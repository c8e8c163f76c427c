#include "core/review/sign_off/checks.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

/// A row of the table in MODELS.md that has the columns Prefix, Active scenarios and Deprecated scenarios.
struct ModelRow {
    std::vector<std::string> prefixes;
    std::string active;
    std::string deprecated;
};

/// In lower case, and without what stands in brackets: a remark there may name any scenario.
std::string withoutRemarks(std::string_view cell)
{
    std::string kept;
    int depth = 0;
    for (const char character : cell) {
        depth += character == '(' ? 1 : 0;
        if (depth == 0 && !contains("*`", {&character, 1})) {
            kept += character;
        }
        depth -= character == ')' && depth > 0 ? 1 : 0;
    }
    return squeezed(lowercase(kept));
}

std::vector<ModelRow> modelRowsIn(std::string_view text)
{
    std::vector<ModelRow> rows;
    std::vector<std::string> headings;
    for (const std::string_view line : split(text, "\n")) {
        std::vector<std::string> cells;
        if (trimmed(line).starts_with('|')) {
            // With a space in each, an empty cell keeps its place.
            const std::string spaced = replaced(trimmed(line), "|", "| ");
            std::ranges::transform(split(spaced, "|"), std::back_inserter(cells), withoutRemarks);
        }
        if (cells.empty() || isAmong("active scenarios", cells)) {
            headings = cells;
            continue;
        }
        const auto under = [&](std::string_view heading) {
            const auto column = static_cast<std::size_t>(std::ranges::find(headings, heading) - headings.begin());
            return column < std::min(headings.size(), cells.size()) ? cells[column] : "";
        };
        const std::string prefixes = under("prefix");
        if (const auto names = split(prefixes, ", "); !names.empty()) {
            rows.push_back({{names.begin(), names.end()}, under("active scenarios"), under("deprecated scenarios")});
        }
    }
    return rows;
}

void addStandingOf(const SweepBlock& curve, const std::vector<ModelRow>& rows, bool isSubmitted, Evidence& evidence)
{
    const std::string prefix = lowercase(curve.sweep->modelPrefix);
    const auto row =
        std::ranges::find_if(rows, [&prefix](const ModelRow& each) { return isAmong(prefix, each.prefixes); });
    if (row == rows.end()) {
        evidence.add(State::Open, fmt::format("MODELS.md has no row for {}", prefix));
        return;
    }
    const std::string scenario = curve.block->isAgentic ? "agentic" : replaced(curve.block->name, "/", "");
    if (contains(row->active, scenario)) {
        // As where only a precision is retired.
        const bool isNarrowed =
            contains(row->deprecated, lowercase(curve.sweep->precision)) || contains(row->deprecated, scenario);
        evidence.add(State::Open, fmt::format("MODELS.md lists {} as active for {}{}", scenario, prefix,
                                              isNarrowed ? ", but has retired " + row->deprecated : ""));
    } else if (row->active.starts_with("none") || contains(row->deprecated, scenario)) {
        evidence.add(
            isSubmitted ? State::Fails : State::Open,
            fmt::format("MODELS.md has retired {} for {}, which {} runs", scenario, prefix, curve.sweep->name));
    } else {
        evidence.add(State::Open, fmt::format("MODELS.md does not list {} for {}", scenario, prefix));
    }
}

} // namespace

Evidence notRetired(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    auto text = submission.fileIn(submission.head(), "docs/MODELS.md");
    text = text ? text : submission.fileIn(submission.head(), "MODELS.md");
    const std::vector<ModelRow> rows = modelRowsIn(text.value_or(""));
    if (rows.empty()) {
        return {State::NotChecked, "The checkout has no MODELS.md with a table of active scenarios"};
    }
    Evidence evidence;
    for (const SweepBlock& curve : submission.curves()) {
        addStandingOf(curve, rows, submission.asksForResults(curve), evidence);
    }
    return evidence;
}

} // namespace sweepscope::sign_off
