#pragma once

#include "core/model/metric.h"
#include "core/support/problem.h"

#include <optional>
#include <string>

namespace sweepscope {

/// A bound on one metric, such as "ttft_p99_ms<2000".
struct Limit {
    enum class Relation : std::uint8_t { Under, AtMost, AtLeast, Over };

    Metric metric = Metric::Count;
    Relation relation = Relation::AtMost;
    double bound = 0;

    /// Whether a condition is written as a limit, as against "FIELD=VALUE".
    static bool isMeant(std::string_view condition);
    static Outcome<Limit> parse(std::string_view condition);

    bool isMetBy(double value) const;
    /// As `parse` takes it.
    std::string text() const;
    /// "p99 TTFT under 2 s"
    std::string describe() const;
    bool operator==(const Limit&) const = default;
};

/// A number in the metric's unit, or with a unit of its own, as in "2s" or "95%".
std::optional<double> valueIn(std::string_view text, Metric metric);

} // namespace sweepscope
