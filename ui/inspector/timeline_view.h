#pragma once

#include "core/model/point.h"

#include <QPolygonF>
#include <QWidget>

namespace sweepscope {

/// A dot for each request: its time to the first token, over when it was sent. Each run starts at zero.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    TimelineView();

    /// Of two, the first is grey. It hides, and returns false, where none records when its requests were sent.
    bool setRuns(const PointList& runs);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// In seconds and milliseconds, with whether it is grey.
    std::vector<std::pair<QPolygonF, bool>> m_layers;
    QPointF m_greatest;
};

} // namespace sweepscope
