#include "core/render/text/table.h"

#include "core/support/numbers.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

bool isNumeric(const Table& table, std::size_t column)
{
    return std::ranges::any_of(table.rows, [column](const auto& row) { return row[column].number.has_value(); });
}

/// The headings, then each row.
TextRows spell(const Table& table, std::string (*text)(std::string_view), std::string (*number)(double),
               const std::string& missing)
{
    TextRows lines(1);
    for (const std::string& heading : table.headings) {
        lines.back().push_back(text(heading));
    }
    for (const auto& row : table.rows) {
        auto& line = lines.emplace_back();
        for (const Cell& cell : row) {
            if (cell.number && !cell.isFigure) {
                line.push_back(number(*cell.number));
            } else {
                line.push_back(cell.text.empty() ? missing : text(cell.text));
            }
        }
    }
    return lines;
}

/// Whether GitHub would make a link or an emoji at this character: "https://", "www.", "GH-12" or ":smile:".
bool completesALink(std::string_view text, std::size_t at)
{
    const auto follows = [&](std::string_view word) {
        return at >= word.size() && lowercase(text.substr(at - word.size(), word.size())) == word;
    };
    if (text[at] != ':') {
        return (text[at] == '.' && follows("www")) ||
               (text[at] == '-' && follows("gh") && at + 1 < text.size() && isDigit(text[at + 1]));
    }
    const std::size_t start = text.substr(0, at).find_last_not_of("abcdefghijklmnopqrstuvwxyz0123456789_+-");
    return text.substr(at, 3) == "://" || (start != std::string_view::npos && start + 1 < at && text[start] == ':');
}

std::string csvText(std::string_view text)
{
    std::string field = printable(text);
    if (const auto first = trimmed(field).substr(0, 1); !first.empty() && contains("=+-@", first)) {
        field.insert(0, 1, '\'');
    }
    return field.find_first_of(",;\"") == std::string::npos ? field : '"' + replaced(field, "\"", "\"\"") + '"';
}

} // namespace

void Table::dropEmptyColumns(std::size_t kept)
{
    for (std::size_t column = headings.size(); column-- > kept;) {
        if (!rows.empty() && std::ranges::all_of(rows, [column](const auto& row) { return row[column].empty(); })) {
            const auto offset = static_cast<std::ptrdiff_t>(column);
            headings.erase(headings.begin() + offset);
            for (auto& row : rows) {
                row.erase(row.begin() + offset);
            }
        }
    }
}

std::string asText(const Table& table)
{
    TextRows lines = spell(table, printable, readable, "-");
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
        std::size_t width = 0;
        for (const auto& line : lines) {
            width = std::max(width, characterCount(line[column]));
        }
        const bool alignRight = isNumeric(table, column);
        for (auto& line : lines) {
            std::string& cell = line[column];
            cell.insert(alignRight ? 0 : cell.size(), width - characterCount(cell), ' ');
        }
    }
    std::string text;
    for (const auto& line : lines) {
        text += join(line, "  ");
        text.resize(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string asMarkdown(const Table& table)
{
    TextRows lines = spell(table, markdownText, readable, "-");
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (std::size_t column = 0; column < table.headings.size(); ++column) {
            if (std::string& text = lines[row + 1][column]; table.rows[row][column].tone != Tone::Plain) {
                text.insert(0, "**").append("**");
            }
        }
    }
    std::vector<std::string> rule;
    rule.reserve(table.headings.size());
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
        rule.emplace_back(isNumeric(table, column) ? "---:" : "---");
    }
    lines.insert(lines.begin() + 1, rule);
    std::string text;
    for (const auto& line : lines) {
        text += "| " + join(line, " | ") + " |\n";
    }
    return text;
}

std::string asCsv(const Table& table)
{
    std::string text;
    for (const auto& line : spell(table, csvText, exact, "")) {
        text += join(line, ",") + "\n";
    }
    return text;
}

std::string markdownText(std::string_view text)
{
    const std::string plain = printable(text);
    const auto isWordAt = [&plain](std::size_t at) {
        return at < plain.size() &&
               (isDigit(plain[at]) || lowercase(plain.substr(at, 1)) != uppercase(plain.substr(at, 1)));
    };
    std::string escaped;
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const char character = plain[i];
        // Within a word an underscore starts no emphasis, and metric names are full of them.
        const bool isHarmless = character == '_' && isWordAt(i - 1) && isWordAt(i + 1);
        if (character == '<') {
            escaped += "&lt;";
        } else if (contains("@#", {&character, 1}) && isWordAt(i + 1)) {
            // GitHub makes mentions and references of these even after a backslash.
            escaped.append({'\\', character}).append("&#8203;");
        } else if (completesALink(plain, i)) {
            escaped.append("&#8203;").append(1, character);
        } else if (character == '&') {
            escaped += "&amp;";
        } else if (!isHarmless && contains("\\`*_[]>|#~$!@", {&character, 1})) {
            escaped += {'\\', character};
        } else {
            escaped += character;
        }
    }
    return escaped;
}

std::string htmlText(std::string_view text)
{
    return replaced(replaced(replaced(replaced(printable(text), "&", "&amp;"), "<", "&lt;"), ">", "&gt;"), "\"",
                    "&quot;");
}

} // namespace sweepscope
