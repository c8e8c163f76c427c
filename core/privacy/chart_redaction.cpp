#include "core/privacy/chart_redaction.h"

#include "core/privacy/redactor.h"

namespace sweepscope {

std::vector<std::string> redact(Chart& chart, Presentation& presentation)
{
    Redactor redactor;
    redactor.addHomesOf(chart.points);
    const auto cleanKey = [&redactor](PanelKey key) {
        key.model = Symbol(redactor.clean(key.model.text(), "a panel's title"));
        key.workload.scenario = Symbol(redactor.clean(key.workload.scenario.text(), "a panel's title"));
        return key;
    };
    const auto cleanCaveats = [&redactor](std::vector<Caveat>& caveats) {
        for (Caveat& caveat : caveats) {
            caveat.text = redactor.clean(caveat.text, "a caveat");
        }
    };
    chart.title = redactor.clean(chart.title, "the title");
    cleanCaveats(chart.caveats);
    for (LegendEntry& entry : chart.legend) {
        entry.name = redactor.clean(entry.name, "the legend");
    }
    for (ChartPanel& panel : chart.panels) {
        panel.key = cleanKey(panel.key);
        cleanCaveats(panel.caveats);
        for (Curve& curve : panel.curves) {
            curve.entry.name = redactor.clean(curve.entry.name, "the legend");
        }
    }
    for (const auto& [key, view] : std::exchange(presentation.zoom, {})) {
        presentation.zoom[cleanKey(key)] = view;
    }
    if (presentation.enlarged) {
        presentation.enlarged = cleanKey(*presentation.enlarged);
    }
    return redactor.report();
}

} // namespace sweepscope
