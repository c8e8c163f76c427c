#include "app/invocation.h"
#include "core/render/text/best_report.h"

#include <algorithm>

namespace sweepscope {

ExitStatus runBest(const Invocation& invocation, Console console)
{
    const auto loaded = loadForGood(invocation, Wanted::Results, console);
    const Dataset& dataset = *loaded;
    const auto points = pointsWanted(dataset, invocation);
    if (!points) {
        return refuse(points.error(), console);
    }
    const Arguments& arguments = invocation.arguments;
    const BestAnswer answer =
        BestAnswer::of(dataset, *points, invocation.options.filter.limits(), invocation.options.rate);
    const bool isForPrograms = arguments.format == OutputFormat::Json || arguments.format == OutputFormat::Csv;
    print(bestReport(answer, arguments.top.value_or(isForPrograms ? points->size() : 10),
                     dataset.problemsAndQuestions(), arguments.format),
          invocation, console);
    const bool isAnswered =
        std::ranges::any_of(answer.rankings, [](const Ranking& each) { return !each.choices.empty(); });
    return std::max(statusOf(dataset), isAnswered ? ExitStatus::Fine : ExitStatus::Finding);
}

} // namespace sweepscope
