#include "app/invocation.h"
#include "core/curves/limits.h"
#include "core/render/text/points_report.h"
#include "core/support/text.h"

namespace sweepscope {

ExitStatus runPoints(const Invocation& invocation, Console console)
{
    const auto loaded = loadForGood(invocation, Wanted::Results, console);
    const Dataset& dataset = *loaded;
    const auto points = runsWithinLimits(dataset, invocation);
    if (!points) {
        return refuse(points.error(), console);
    }
    const Filter& filter = invocation.options.filter;
    if (const auto limits = filter.limits(); !limits.empty()) {
        const auto unknown =
            std::ranges::count_if(filter.withoutLimits().select(dataset.points), [&limits](const Point* point) {
                return point->ok() && judgeLimits({point}, limits) == LimitOutcome::Unknown;
            });
        if (unknown > 0) {
            tell(counted(static_cast<std::size_t>(unknown), "point is", "points are") +
                     " left out as unknown, for lack of a metric that has a limit",
                 console);
        }
    }
    print(pointsReport(*points, dataset, invocation.arguments.format), invocation, console);
    return statusOf(dataset);
}

} // namespace sweepscope
