#include "app/invocation.h"
#include "core/render/text/evals_report.h"

namespace sweepscope {

ExitStatus runEvals(const Invocation& invocation, Console console)
{
    const Dataset dataset = loadAndReport(invocation, Wanted::ResultsOrEvals, console);
    const Filter& filter = invocation.options.filter;
    EvalList all;
    std::ranges::transform(dataset.evals, std::back_inserter(all), [](const Eval& eval) { return &eval; });
    EvalList evals = all;
    std::erase_if(evals, [&filter](const Eval* eval) { return !filter.holds(*eval); });
    if (evals.empty() && !all.empty()) {
        return refuse("--where: no eval has " + filter.describe(), console);
    }
    print(evalsReport(evals, dataset.problemsAndQuestions(), invocation.arguments.format), invocation, console);
    return statusOf(dataset);
}

} // namespace sweepscope
