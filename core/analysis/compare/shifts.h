#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace sweepscope {

/// A change of level that lasts.
struct Shift {
    /// Of the first value at the new level.
    std::size_t index = 0;
    /// The medians of the values on either side, as far as the next shift and ten at most.
    double before = 0;
    double after = 0;

    double change() const { return after / before - 1; }
};

/// In order. The values are above 0. `usualScatter` is the standard deviation of one value's logarithm, which a short
/// series leans on. With a `threshold`, any lasting change of over that share counts.
std::vector<Shift> shiftsIn(const std::vector<double>& values, double usualScatter, std::optional<double> threshold);

} // namespace sweepscope
