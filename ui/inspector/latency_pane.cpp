#include "ui/inspector/latency_pane.h"

#include "ui/theme/theme.h"

#include <QLayout>
#include <QVBoxLayout>

namespace sweepscope {

LatencyPane::LatencyPane()
    : m_distributions{new DistributionView(LatencyKind::Ttft), new DistributionView(LatencyKind::Tpot)},
      m_timeline(new TimelineView)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, gridUnit, 0, 0);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    for (DistributionView* view : m_distributions) {
        column->addWidget(view);
    }
    column->addWidget(m_timeline);
    column->addStretch();
}

bool LatencyPane::setRuns(const PointList& runs)
{
    bool hasAny = m_timeline->setRuns(runs);
    for (DistributionView* view : m_distributions) {
        hasAny = view->setRuns(runs) || hasAny;
    }
    return hasAny;
}

} // namespace sweepscope
