#include "app/invocation.h"
#include "core/render/text/history_report.h"

namespace sweepscope {

ExitStatus runHistory(const Invocation& invocation, Console console)
{
    const Dataset dataset = loadAndReport(invocation, Wanted::Results, console);
    const auto points = runsWithinLimits(dataset, invocation);
    if (!points) {
        return refuse(points.error(), console);
    }
    const NoiseModel noise(Filter().select(dataset.points), {}, invocation.compare.thresholds);
    const AxisRequest axes = invocation.options.axes;
    const std::vector<History> histories =
        historiesOf(datedSeriesOf(*points, axes), axes, invocation.annotations.readOffAt, noise);
    print(historyReport(histories, dataset.problemsAndQuestions(), invocation.arguments.format), invocation, console);
    return statusOf(dataset);
}

} // namespace sweepscope
