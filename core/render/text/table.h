#pragma once

#include "core/support/numbers.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sweepscope {

/// The last two are for findings only.
enum class OutputFormat : std::uint8_t { Text, Json, Csv, Markdown, Github, Sarif };

enum class Tone : std::uint8_t { Plain, Good, Bad, Doubtful };

/// Empty where the value is not known.
struct Cell {
    std::string text;
    std::optional<double> number;
    /// Its text is shown and set right; its number only sorts it.
    bool isFigure = false;
    Tone tone = Tone::Plain;

    static Cell of(std::string_view text) { return {std::string(text), {}}; }
    static Cell of(std::optional<double> number) { return {{}, number}; }
    static Cell figure(std::string text, double order, Tone tone = Tone::Plain)
    {
        return {std::move(text), order, true, tone};
    }
    bool empty() const { return text.empty() && !number; }
    /// For people; empty if the cell is.
    std::string shown() const { return number && !isFigure ? readable(*number) : text; }
};

struct Table {
    std::vector<std::string> headings;
    std::vector<std::vector<Cell>> rows;

    /// But for the first `kept`.
    void dropEmptyColumns(std::size_t kept = 0);
};

/// Aligned columns with rounded numbers.
std::string asText(const Table& table);
std::string asMarkdown(const Table& table);
/// Exact numbers. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string asCsv(const Table& table);
/// The same for a table of too many cells to hold at once: `partOf` gives it for a run of its `items`.
template <class Item, class PartOf>
std::string asCsvInParts(const std::vector<Item>& items, const PartOf& partOf)
{
    constexpr std::size_t partSize = 256;
    std::string text;
    for (std::size_t at = 0; at == 0 || at < items.size(); at += partSize) {
        const std::string part = asCsv(partOf(std::span(items).subspan(at, std::min(partSize, items.size() - at))));
        if (at == 0) { // Growing by doubling would hold it three times over.
            text.reserve(part.size() * (items.size() / partSize + 1) * 5 / 4);
        }
        text.append(part, at == 0 ? 0 : part.find('\n') + 1);
    }
    return text;
}

/// `text` with nothing that Markdown or HTML would interpret.
std::string markdownText(std::string_view text);

/// `text` as HTML and SVG take it, in an element or an attribute.
std::string htmlText(std::string_view text);

} // namespace sweepscope
