#include "core/analysis/dataset.h"

#include "core/analysis/recipe_join.h"
#include "core/base/text.h"
#include "core/results/derive.h"
#include "core/results/path_hints.h"
#include "core/results/workload.h"

#include <fmt/format.h>

#include <unordered_map>

namespace sweepscope {
namespace {

void makeIdsUnique(std::vector<Point>& points)
{
    std::unordered_map<std::string, int> uses;
    for (Point& point : points) {
        if (const int use = ++uses[point.id]; use > 1) {
            point.id += fmt::format("-{}", use);
        }
    }
}

void assign(const Assignment& assignment, Dataset& dataset)
{
    std::size_t kept = 0;
    for (Point& point : dataset.points) {
        kept += assignment.applyTo(point) ? 0U : 1U;
        discardNonMeasurements(point);
    }
    if (kept > 0) {
        dataset.notices.push_back(fmt::format("--set {} was not applied to {} whose files record another value",
                                              name(assignment.field()), counted(kept, "point")));
    }
}

} // namespace

void completePoints(Dataset& dataset, const std::vector<Assignment>& assignments)
{
    makeIdsUnique(dataset.points);
    shortenFolders(dataset.points);
    for (const Assignment& assignment : assignments) {
        assign(assignment, dataset);
    }
    inferLengthsFromMeans(dataset.points);
    for (Point& point : dataset.points) {
        deriveMetrics(point, dataset.hardware);
    }
    joinRecipes(dataset.points, dataset.lint);
}

} // namespace sweepscope
