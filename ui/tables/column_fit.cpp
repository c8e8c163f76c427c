#include "ui/tables/column_fit.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sweepscope {

std::vector<int> fitColumns(const std::vector<ColumnNeeds>& columns, int room)
{
    constexpr std::size_t alwaysShown = 3;
    std::vector<int> widths;
    std::ranges::transform(columns, std::back_inserter(widths),
                           [](const ColumnNeeds& each) { return each.isWanted == false ? 0 : each.least; });
    int spare = room - std::accumulate(widths.begin(), widths.end(), 0);
    for (std::size_t i = columns.size(); i-- > alwaysShown && spare < 0;) {
        spare += columns[i].isWanted ? 0 : std::exchange(widths[i], 0);
    }
    // In turns, so that a short column is whole before a long one is.
    constexpr int step = 4;
    for (bool hasGrown = true; hasGrown;) {
        hasGrown = false;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (const int more = std::min({step, spare, columns[i].natural - widths[i]}); widths[i] > 0 && more > 0) {
                widths[i] += more;
                spare -= more;
                hasGrown = true;
            }
        }
    }
    const auto shown = std::ranges::count_if(widths, [](int width) { return width > 0; });
    for (int& width : widths) {
        width += width > 0 ? std::max(spare, 0) / static_cast<int>(shown) : 0;
    }
    return widths;
}

} // namespace sweepscope
