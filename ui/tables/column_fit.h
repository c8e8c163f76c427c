#pragma once

#include <optional>
#include <vector>

namespace sweepscope {

struct ColumnNeeds {
    int natural = 0;
    /// Text may be cut down to this; a number needs all its room.
    int least = 0;
    /// The user's word on whether it is shown.
    std::optional<bool> isWanted = {};
};

/// A width for each column, and 0 for one that is put away. Where they do not fit, text is cut first, and then the last
/// columns go that the user has not asked for. Room that is left over is shared out.
std::vector<int> fitColumns(const std::vector<ColumnNeeds>& columns, int room);

} // namespace sweepscope
