#pragma once

#include "core/model/metric.h"
#include "core/support/problem.h"

#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace sweepscope {

/// One completed request. Times are in milliseconds, and NaN where they were not measured.
struct RequestTimes {
    double ttft = 0;
    double tpot = 0;
    double e2e = 0;
    double outputTokens = 0;
    /// When it was sent, in seconds on the client's own clock.
    double start = NAN;
};

/// Limits that each single request must meet, in milliseconds.
struct Slo {
    std::optional<double> ttft;
    std::optional<double> tpot;
    std::optional<double> e2e;

    /// Takes "ttft=500,tpot=20", or with units "e2e=30s".
    Outcome<void> add(std::string_view text);
    bool empty() const { return !ttft && !tpot && !e2e; }
    /// As `add` takes it.
    std::string text() const;
    /// Equality passes, and a reply of one token has no TPOT to miss. Nothing if a time that would decide is not known.
    std::optional<bool> isMetBy(const RequestTimes& request) const;
    bool operator==(const Slo&) const = default;
};

} // namespace sweepscope
