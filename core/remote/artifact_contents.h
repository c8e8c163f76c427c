#pragma once

#include "core/remote/downloads.h"

#include <cstddef>
#include <vector>

namespace sweepscope::remote {

// What artifacts turn out to hold. Their names cannot tell: those are cut short, and end in the runner's.

/// The collecting job uploads an empty array where no benchmark ran. What is not at hand may hold anything.
bool mayHoldPoints(const Download& download);

/// It holds what `fetch` or `review` wrote, such as a baseline's rows.
bool isOwnOutput(const Download& download);

/// Whether it has two rows of one configuration.
bool repeatsItself(const Download& download);

/// Drops each artifact whose every row a newer one has again, and returns how many. `downloads` has the newest first.
std::size_t dropReplaced(std::vector<Download>& downloads);

} // namespace sweepscope::remote
