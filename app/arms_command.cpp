#include "app/invocation.h"
#include "core/report/arms_report.h"

namespace sweepscope {

ExitStatus runArms(const Invocation& invocation, Console console)
{
    const Dataset dataset = loadAndReport(invocation, Wanted::Results, console);
    const std::vector<ArmRow> rows = armsOf(invocation.options.filter.select(dataset.points));
    print(armsReport(rows, dataset.problemsAndQuestions(), invocation.arguments.format), invocation, console);
    return statusOf(dataset);
}

} // namespace sweepscope
