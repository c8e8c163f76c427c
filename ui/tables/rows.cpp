#include "ui/tables/rows.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"

#include <algorithm>
#include <numeric>

namespace sweepscope {

Rows Rows::of(const std::shared_ptr<const Table>& table)
{
    return {table->headings, table->rows.size(),
            [table](std::size_t row, std::size_t column) { return table->rows[row].at(column); }};
}

Table Rows::tableOf(const std::vector<std::size_t>& rows, const std::vector<std::size_t>& columns) const
{
    Table table;
    std::ranges::transform(columns, std::back_inserter(table.headings),
                           [this](std::size_t column) { return headings[column]; });
    for (const std::size_t row : rows) {
        std::ranges::transform(columns, std::back_inserter(table.rows.emplace_back()),
                               [&](std::size_t column) { return cell(row, column); });
    }
    return table;
}

std::vector<std::size_t> RowOrder::applyTo(const Rows& rows) const
{
    std::vector<std::size_t> order(rows.count);
    std::iota(order.begin(), order.end(), 0);
    if (!search.isEmpty()) {
        std::erase_if(order, [&](std::size_t row) {
            std::string text;
            for (std::size_t column = 0; column < rows.headings.size(); ++column) {
                text.append(rows.cell(row, column).shown()).append(" ");
            }
            return !matchesSearch(QString::fromStdString(text), search);
        });
    }
    const auto column = static_cast<std::size_t>(std::ranges::find(rows.headings, sortedBy) - rows.headings.begin());
    if (column == rows.headings.size()) {
        return order;
    }
    std::vector<Cell> keys(rows.count);
    for (const std::size_t row : order) {
        keys[row] = rows.cell(row, column);
    }
    const auto isBefore = [this](const Cell& first, const Cell& second) {
        if (first.empty() || second.empty() || first.number.has_value() != second.number.has_value()) {
            return std::pair(first.empty(), !first.number) < std::pair(second.empty(), !second.number);
        }
        const Cell& low = isDescending ? second : first;
        const Cell& high = isDescending ? first : second;
        return low.number ? low.number < high.number : naturalLess(low.text, high.text);
    };
    std::ranges::stable_sort(order, isBefore, [&keys](std::size_t row) -> const Cell& { return keys[row]; });
    return order;
}

} // namespace sweepscope
