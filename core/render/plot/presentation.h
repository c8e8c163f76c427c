#pragma once

#include "core/render/plot/chart.h"

#include <map>

namespace sweepscope {

struct Zoom {
    /// It means nothing on other axes or scales.
    Axes axes;
    Viewport view;

    bool operator==(const Zoom&) const = default;
};

/// How a chart is being looked at, as against what it holds.
struct Presentation {
    Annotations annotations;
    /// A panel without an entry shows all of its marks.
    std::map<PanelKey, Zoom> zoom;
    /// The one panel to show.
    std::optional<PanelKey> enlarged;

    Viewport viewOf(const ChartPanel& panel) const;
    /// A panel with an x axis of its own is not read off at the chart's x.
    Annotations annotationsOf(const ChartPanel& panel, const Chart& chart) const;
    std::vector<const ChartPanel*> panelsOf(const Chart& chart) const;

    bool operator==(const Presentation&) const = default;
};

} // namespace sweepscope
