#pragma once

#include "core/model/histogram.h"
#include "core/model/point.h"

#include <QWidget>

namespace sweepscope {

/// Histograms of one latency over the requests of one run or two, on one scale, each with its median.
class DistributionView : public QWidget {
    Q_OBJECT

public:
    explicit DistributionView(LatencyKind kind);

    /// Of two, the first is grey. It hides, and returns false, where none has the histogram.
    bool setRuns(const PointList& runs);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Layer {
        Histogram histogram;
        std::optional<double> median;
        bool isMuted = false;
    };

    /// Each bin's share of the requests over its share of the axis, so that unlike bins and counts compare.
    std::vector<std::pair<Range, double>> densitiesOf(const Histogram& histogram) const;

    LatencyKind m_kind;
    std::vector<Layer> m_layers;
    /// It has no counts.
    Histogram m_scale;
};

} // namespace sweepscope
