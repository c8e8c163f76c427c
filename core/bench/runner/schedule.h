#pragma once

#include "core/analysis/dataset.h"
#include "core/bench/runner/prepared_run.h"

#include <set>

namespace sweepscope {

/// What a run has saved so far.
struct SavedPoints {
    std::set<std::string> names;
    /// As any source is read. Only a plan that steers needs them.
    std::shared_ptr<const Dataset> dataset = std::make_shared<const Dataset>();
};

struct Schedule {
    /// In the order in which they are measured. A search has only its next point here.
    std::vector<PlannedPoint> due;
    /// The same, with each search's next point as often as that is likely to need more.
    std::vector<PlannedPoint> likely;
};

/// It follows from what is saved, so a run resumes, and each Slurm job finds its own work.
Schedule scheduleOf(const PreparedRun& run, const SavedPoints& saved);

/// Every point that the plan may come to measure, by name. Those of a search are among `loads`.
std::map<std::string, PlannedPoint> possiblePointsOf(const PreparedRun& run, const std::vector<Load>& loads);

} // namespace sweepscope
