#include "ui/plots/chart_switches.h"

namespace sweepscope {
namespace {

/// Where most fronts can be read: the middle of their marks, to two digits.
double typicalX(const Chart& chart)
{
    std::vector<double> xs;
    for (const ChartPanel& panel : chart.panels) {
        for (const Curve& curve : panel.curves) {
            for (const Mark& mark : curve.front.best) {
                if (panel.axes.x == chart.axes.x) {
                    xs.push_back(mark.x);
                }
            }
        }
    }
    return xs.empty() ? 1 : QString::number(median(xs), 'g', 2).toDouble();
}

} // namespace

std::vector<ChartSwitch> chartSwitchesOf(ExploreState& shown)
{
    const auto ofOption = [&shown](const char* menuText, const char* boxText, const char* shortcut,
                                   bool ChartOptions::* option) {
        return ChartSwitch{
            menuText, boxText, shortcut, [&shown, option] { return shown.options().*option; },
            [&shown, option](bool on) { shown.editOptions([&](ChartOptions& options) { options.*option = on; }); }};
    };
    return {ofOption("Logarithmic &Y Axis", "Log", "Ctrl+Shift+Y", &ChartOptions::logY),
            ofOption("Logarithmic &X Axis", "Log", "Ctrl+Shift+X", &ChartOptions::logX),
            {"&Read-off Line", "Read off", "Ctrl+I",
             [&shown] { return shown.presentation().annotations.readOffAt.has_value(); },
             [&shown](bool on) {
                 const auto x = on ? std::optional(typicalX(shown.view()->chart)) : std::nullopt;
                 shown.workspace().editView([x](WindowView& view) { view.presentation.annotations.readOffAt = x; });
             }},
            {"&Concurrency Labels", "Loads", "Ctrl+L", [&shown] { return shown.presentation().annotations.loadLabels; },
             [&shown](bool on) {
                 shown.workspace().editView([on](WindowView& view) { view.presentation.annotations.loadLabels = on; });
             }},
            ofOption("&Every Series", "Every series", "Ctrl+Shift+A", &ChartOptions::everySeries)};
}

} // namespace sweepscope
