#pragma once

#include "core/model/point.h"

#include <string>
#include <vector>

namespace sweepscope {

/// Gives goodput and attainment under `slo` to each run whose requests are all recorded, and takes from the others
/// what was worked out under other limits. Without limits, the tools' own figures stay. Returns what to tell the user.
std::vector<std::string> measureGoodput(std::vector<Point>& points, const Slo& slo);

} // namespace sweepscope
