#pragma once

#include "core/model/point.h"
#include "core/model/steering.h"

namespace sweepscope {

/// Where the search of one arm and length stands. It follows from the runs alone, whatever their order, so a search
/// resumes anywhere.
struct SearchState {
    enum class Stage : std::uint8_t {
        Unfinished,
        /// The next load up misses.
        Found,
        /// The top of the range meets the limits.
        BeyondRange,
        NoneMeets,
        /// Repeats near the edge disagreed until the search had used up its runs.
        Unsettled,
        /// A run could not be made, or lacks a figure that a limit needs.
        BrokenOff,
    };

    Search search;
    PointList runs;
    Stage stage = Stage::Unfinished;
    /// The runs of the highest load that meets the limits, and of the next one up. Either may be empty.
    PointList meeting = {};
    PointList missing = {};
    /// While it is unfinished: the load to measure next, and about how many runs are left.
    std::optional<double> next = {};
    int runsLeft = 0;

    static SearchState of(const Search& search, PointList runs);

    bool hasAnswer() const { return stage == Stage::Found || stage == Stage::BeyondRange; }
    std::optional<double> loadOf(const PointList& repeats) const;
    /// "Search for base at 128/64: concurrency 12 is the highest with p90 TTFT at most 100 ms, and gives 1,800 tok/s
    /// out. At 13, p90 TTFT is 310 ms." It needs a run.
    std::string sentence() const;
};

/// As in JSON: "none_meets".
std::string_view name(SearchState::Stage stage);

/// One for each run, arm and length that was searched, and has a run among `shown`. All its runs count, shown or not.
std::vector<SearchState> searchesIn(const std::vector<Point>& points, const PointList& shown);

/// In seconds, how long requests must arrive for a queue to show, to go by these runs.
double timeToShowAQueue(const PointList& runs);

} // namespace sweepscope
