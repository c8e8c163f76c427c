#include "app/invocation.h"
#include "core/report/fronts_report.h"

namespace sweepscope {

ExitStatus runFront(const Invocation& invocation, Console console)
{
    const Dataset dataset = loadAndReport(invocation, Wanted::Results, console);
    const ChartOptions& options = invocation.options;
    const PointList points = options.filter.select(dataset.points);

    Fronts fronts{chooseAxes(points, options.axes), {}, {}, invocation.arguments.readOffAt};
    for (const PanelPoints& group : groupIntoPanels(points)) {
        fronts.panels.push_back(computeFronts(group, fronts.axes, options.seriesFields));
    }
    fronts.caveats = caveatsOf(dataset, fronts.panels);
    for (const std::string& sentence : explainAxes(fronts.axes, options.axes)) {
        fronts.caveats.push_back({false, sentence});
    }
    print(frontsReport(fronts, dataset.problemsAndQuestions(), invocation.arguments.format), invocation, console);
    return statusOf(dataset);
}

} // namespace sweepscope
