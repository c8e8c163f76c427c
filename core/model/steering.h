#pragma once

#include "core/model/limit.h"
#include "core/support/json/value.h"
#include "core/support/json/writer.h"
#include "core/support/numbers.h"

#include <memory>
#include <vector>

namespace sweepscope {

/// A search for the highest load that meets some limits.
struct Search {
    /// The concurrency, or the offered rate.
    Metric load = Metric::Concurrency;
    Range range;
    std::vector<Limit> limits;
    /// How often each side of the edge is measured, at least.
    int repeats = 2;

    /// Repeats that disagree move the edge, and could do so for ever.
    int mostRuns() const { return 12 + 2 * repeats; }

    bool operator==(const Search&) const = default;
};

/// Repeats that are added where a speed-up is still unclear.
struct Repeating {
    int least = 0;
    int most = 0;
    /// The speed-ups of the whole plan, which share one chance of a false alarm.
    int comparisons = 1;

    bool operator==(const Repeating&) const = default;
};

/// How a local run chooses its next points from those before. Each point records it, so that whoever opens them comes
/// to the run's own answer.
struct Steering {
    std::optional<Search> search;
    std::optional<Repeating> repeating;

    /// As members of the open object. Run folders and snapshots store them.
    void write(json::Writer& writer) const;
    /// From an object with those members. Null if it has none.
    static Outcome<std::shared_ptr<const Steering>> read(const json::Value& holder);

    explicit operator bool() const { return search || repeating; }
};

} // namespace sweepscope
