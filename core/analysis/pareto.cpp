#include "core/analysis/pareto.h"

#include "core/analysis/breaks.h"

#include <algorithm>
#include <cmath>

namespace sweepscope {

Front paretoFront(std::vector<Mark> marks, Axes axes)
{
    const auto sign = [](Metric metric) { return info(metric).better == Better::Lower ? -1.0 : 1.0; };
    const auto merit = [xSign = sign(axes.x), ySign = sign(axes.y)](const Mark& mark) {
        return std::pair(xSign * mark.x, ySign * mark.y);
    };
    // From the best x down, a mark survives only by a better y than all before it, or by tying exactly.
    std::ranges::stable_sort(marks, std::greater(), merit);
    Front front;
    for (Mark& mark : marks) {
        mark.breaks.clear();
        markDoubts(mark, &Point::findings);
        const bool survives = front.best.empty() || merit(mark).second > merit(front.best.back()).second ||
                              merit(mark) == merit(front.best.back());
        (survives ? front.best : front.dominated).push_back(std::move(mark));
    }
    std::ranges::stable_sort(front.best, {}, &Mark::x);
    markBreaks(front.best);
    return front;
}

std::optional<double> readOff(const std::vector<Mark>& best, double x)
{
    const auto right = std::ranges::lower_bound(best, x, {}, &Mark::x);
    if (right != best.end() && right->x == x) {
        return right->y;
    }
    if (right == best.end() || right == best.begin() || !right->breaks.empty()) {
        return std::nullopt;
    }
    const Mark& left = *std::prev(right);
    return std::lerp(left.y, right->y, (x - left.x) / (right->x - left.x));
}

} // namespace sweepscope
