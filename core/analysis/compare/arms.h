#pragma once

#include "core/analysis/compare/speed_up.h"
#include "core/curves/panels.h"

namespace sweepscope {

/// From the weakest to the surest.
enum class BaseReason : std::uint8_t { ComesFirst, DoesNotSpeculate, FirstOfItsPlan, Named };

/// To follow "as": "it comes first".
std::string_view describe(BaseReason reason);

/// One arm at one load.
struct ArmRow {
    PanelKey panel;
    /// The repeats that count, those that completed first.
    PointList runs;
    /// Its arm, or else whatever tells it from the others of its set.
    std::string name;
    /// Why it was taken as the base of its set; nothing for the others.
    std::optional<BaseReason> base = {};
    /// Its output throughput over the base arm's.
    std::optional<double> speedUp = {};
    /// Why that is not meaningful; empty if it is.
    std::vector<std::string> doubts = {};
    /// For a meaningful speed-up between the arms of one local run that has repeats.
    std::optional<SpeedUpTest> test = {};

    /// "mtpx6": the method and the draft depth.
    std::string spec() const;
};

/// Each set of configurations of one workload, deployment and load that differ in speculation, arm, folder or tags,
/// its base first. `repeating` holds in place of what the points record.
std::vector<ArmRow> armsOf(const PointList& points, const std::optional<Repeating>& repeating = {});

/// Higher for a likelier base arm, and 0 for one that cannot be.
int baselinessOf(const Point& run);

} // namespace sweepscope
