#pragma once

#include "core/console/launch.h"
#include "core/results/point.h"

namespace sweepscope::console {

/// Whether the client could have produced the figures that the point has so far.
bool fitsResult(const Launch& client, const Point& point);

/// Each adds what the point lacks. Only settings whose name or shape shows that they hold no secret are kept.
void applyClient(const Launch& client, Point& point);
void applyServer(const Launch& server, Point& point);

/// One of several servers that make up a deployment.
bool isDisaggregated(const Launch& server);

} // namespace sweepscope::console
