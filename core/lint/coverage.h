#pragma once

#include "core/recipes/sweep.h"

namespace sweepscope {

/// How many points were checked. A point is one arm at one load.
struct Coverage {
    std::size_t checked = 0;
    /// Their recipes were read, but something in them is not known.
    std::size_t partly = 0;
    /// No recipe of theirs was read.
    std::size_t unchecked = 0;

    std::size_t points() const { return checked + partly + unchecked; }
    Coverage& operator+=(const Coverage& other);
};

/// "120 points: 100 checked, 12 partly checked, 8 unchecked"
std::string describe(const Coverage& coverage);

using ArmOmissions = std::vector<std::pair<const Arm*, Omission>>;

/// Adds to `unchecked` all that is not known of a sweep, with what its rules have left out.
Coverage accountFor(const Sweep& sweep, const ArmOmissions& ofRules, std::vector<Unchecked>& unchecked);

} // namespace sweepscope
