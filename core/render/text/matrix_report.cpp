#include "core/render/text/matrix_report.h"

#include "core/render/text/table.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

std::string cellMarkdown(const Matrix::Cell& cell)
{
    std::string text = markdownText(trimmed(shortened(cell.text(), 120)));
    if (cell.odd) {
        return fmt::format("**{}** ⚠", text);
    }
    return cell.state == Matrix::Cell::State::Written ? text : fmt::format("_{}_", text);
}

std::string matrixTableOf(const Matrix& matrix, const std::vector<Matrix::Row>& rows, bool onlyDiffering)
{
    std::string text = "| Concurrency |";
    std::string rule = "| --- |";
    for (const Matrix::Column& column : matrix.columns) {
        text += fmt::format(" {}<br>{} |", column.concurrencies, markdownText(column.name));
        rule += " --- |";
    }
    text += "\n" + rule + "\n";
    for (const Matrix::Row& row : rows) {
        if (onlyDiffering && !row.differs) {
            continue;
        }
        text += fmt::format("| {} |", markdownText(row.label));
        for (const Matrix::Cell& cell : row.cells) {
            text += fmt::format(" {} |", cellMarkdown(cell));
        }
        text += '\n';
    }
    return text;
}

} // namespace

std::string matrixMarkdown(const Matrix& matrix, std::string_view title)
{
    std::string text = fmt::format("**{}**\n\n{}", markdownText(title), matrixTableOf(matrix, matrix.measured, false));
    if (matrix.absentArms > 0) {
        text += fmt::format("\nNot shown, as their recipes are missing or not checked: {}.\n",
                            counted(matrix.absentArms, "recipe"));
    }
    if (const auto differing = std::ranges::count_if(matrix.tuning, &Matrix::Row::differs); differing > 0) {
        text += fmt::format("\n<details><summary>Tuning that differs ({})</summary>\n\n{}\n</details>\n", differing,
                            matrixTableOf(matrix, matrix.tuning, true));
    }
    return text;
}

} // namespace sweepscope
