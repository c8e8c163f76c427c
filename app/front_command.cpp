#include "app/invocation.h"
#include "core/curves/limits.h"
#include "core/render/text/fronts_report.h"
#include "core/support/parallel.h"

namespace sweepscope {

ExitStatus runFront(const Invocation& invocation, Console console)
{
    const auto loaded = loadForGood(invocation, Wanted::Results, console);
    const Dataset& dataset = *loaded;
    const ChartOptions& options = invocation.options;
    const auto points = pointsWanted(dataset, invocation);
    if (!points) {
        return refuse(points.error(), console);
    }

    const auto kept = std::make_shared<Fronts>(
        Fronts{chooseAxes(*points, options.axes), {}, {}, invocation.annotations.readOffAt, options.filter.limits()});
    keepToTheEnd(kept, console);
    Fronts& fronts = *kept;
    const std::vector<PanelPoints> groups = groupIntoPanels(*points);
    fronts.panels.resize(groups.size());
    forEachIndex(groups.size(), 4, [&](std::size_t i) {
        fronts.panels[i] = computeFronts(groups[i], fronts.axes, options.seriesFields, fronts.limits);
    });
    fronts.caveats = caveatsOf(dataset, fronts.panels);
    if (!fronts.limits.empty()) {
        fronts.caveats.push_back({false, "Limits: " + describe(fronts.limits) + "."});
    }
    for (const std::string& sentence : explainAxes(fronts.axes, options.axes)) {
        fronts.caveats.push_back({false, sentence});
    }
    if (invocation.arguments.format == OutputFormat::Json) {
        writeFrontsAsJson(fronts, dataset.problemsAndQuestions(), console.out);
    } else {
        print(frontsReport(fronts, invocation.arguments.format), invocation, console);
    }
    return statusOf(dataset);
}

} // namespace sweepscope
