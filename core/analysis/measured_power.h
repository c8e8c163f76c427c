#pragma once

#include "core/model/point.h"

#include <string>
#include <vector>

namespace sweepscope {

/// Gives `gpu_power_w` to the runs that lack it, from the logs beside them or from their client's telemetry. A run
/// whose power cannot be told gets a note that says why. Returns a line for each such reason.
std::vector<std::string> measurePower(std::vector<Point>& points, std::vector<PowerLog> logs);

} // namespace sweepscope
