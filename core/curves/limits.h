#pragma once

#include "core/curves/pareto.h"
#include "core/model/limit.h"
#include "core/model/point.h"

#include <vector>

namespace sweepscope {

enum class LimitOutcome : std::uint8_t { Meets, Misses, Unknown };

/// How a configuration stands, by the median of its repeats. One limit that is missed outweighs any that is not known.
LimitOutcome judgeLimits(const PointList& repeats, const std::vector<Limit>& limits);
/// "interactivity at least 50 tok/s/user and p99 TTFT under 2 s"
std::string describe(const std::vector<Limit>& limits);
/// "p99 TTFT is 13.1 s", for each limit that is missed or not known.
std::string whyNotMet(const PointList& repeats, const std::vector<Limit>& limits);
/// Takes out the marks that are not known to meet the limits, and tells each why.
std::vector<Mark> takeOutside(std::vector<Mark>& marks, const std::vector<Limit>& limits);
/// The runs of each configuration whose newest repeats meet the limits. Judged one by one, a lucky repeat or an older
/// run would stand in for the rest.
PointList configurationsMeeting(const PointList& points, const std::vector<Limit>& limits);
/// For each series of the panel's points, the repeats that count of each of its configurations that completed.
std::vector<PointList> currentConfigurations(const PointList& points);

} // namespace sweepscope
