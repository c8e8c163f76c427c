#include "app/invocation.h"
#include "core/render/text/arms_report.h"

namespace sweepscope {

ExitStatus runArms(const Invocation& invocation, Console console)
{
    const Dataset dataset = loadAndReport(invocation, Wanted::Results, console);
    const auto points = runsWithinLimits(dataset, invocation);
    if (!points) {
        return refuse(points.error(), console);
    }
    const std::vector<ArmRow> rows = armsOf(*points);
    print(armsReport(rows, dataset.problemsAndQuestions(), invocation.arguments.format), invocation, console);
    return statusOf(dataset);
}

} // namespace sweepscope
