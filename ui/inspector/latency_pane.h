#pragma once

#include "ui/inspector/distribution_view.h"
#include "ui/inspector/timeline_view.h"

#include <QWidget>

#include <array>

namespace sweepscope {

/// What the single requests of one run or two show.
class LatencyPane : public QWidget {
public:
    LatencyPane();

    /// Returns whether any has them.
    bool setRuns(const PointList& runs);

private:
    std::array<DistributionView*, 2> m_distributions;
    TimelineView* m_timeline;
};

} // namespace sweepscope
