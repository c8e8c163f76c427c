#include "core/render/plot/presentation.h"

namespace sweepscope {

Viewport Presentation::viewOf(const ChartPanel& panel) const
{
    const auto found = zoom.find(panel.key);
    const bool holds = found != zoom.end() && found->second.axes == panel.axes &&
                       found->second.view.x.log == panel.fitted.x.log && found->second.view.y.log == panel.fitted.y.log;
    return holds ? found->second.view : panel.fitted;
}

Annotations Presentation::annotationsOf(const ChartPanel& panel, const Chart& chart) const
{
    return {annotations.loadLabels, panel.axes.x == chart.axes.x ? annotations.readOffAt : std::nullopt};
}

std::vector<const ChartPanel*> Presentation::panelsOf(const Chart& chart) const
{
    std::vector<const ChartPanel*> panels;
    for (const ChartPanel& panel : chart.panels) {
        if (panel.key == enlarged) {
            return {&panel};
        }
        panels.push_back(&panel);
    }
    return panels;
}

} // namespace sweepscope
