#include "app/invocation.h"
#include "core/report/history_report.h"

namespace sweepscope {

ExitStatus runHistory(const Invocation& invocation, Console console)
{
    const Dataset dataset = loadAndReport(invocation, Wanted::Results, console);
    const NoiseModel noise(Filter().select(dataset.points), {}, invocation.compare.thresholds);
    std::vector<History> histories;
    for (const DatedSeries& series : datedSeriesOf(invocation.options.filter.select(dataset.points))) {
        histories.push_back(historyOf(series, invocation.options.axes, invocation.arguments.readOffAt, noise));
    }
    print(historyReport(histories, dataset.problemsAndQuestions(), invocation.arguments.format), invocation, console);
    return statusOf(dataset);
}

} // namespace sweepscope
