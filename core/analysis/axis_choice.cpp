#include "core/analysis/axis_choice.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using enum Metric;
constexpr std::array xCandidates{Interactivity, InteractivityMean, InteractivityP90, E2eP50,      E2eMean,
                                 TtftP50,       TtftMean,          Concurrency,      RequestRate, BatchSize};
constexpr std::array yCandidates{TotalTputPerGpu, OutputTputPerGpu, TotalTput, OutputTput, RequestTput};

Metric choose(const PointList& points, std::span<const Metric> candidates, std::optional<Metric> otherAxis)
{
    const auto completed = std::ranges::count_if(
        points, [](const Point* point) { return point->ok() && point->bucket != Bucket::Correctness; });
    std::optional<Metric> commonest;
    std::ptrdiff_t mostPoints = -1;
    for (const Metric candidate : candidates) {
        if (candidate == otherAxis) {
            continue;
        }
        const auto count = std::ranges::count_if(
            points, [&](const Point* point) { return point->ok() && point->figures.has(candidate); });
        if (2 * count >= completed) {
            return candidate;
        }
        if (count > mostPoints) {
            commonest = candidate;
            mostPoints = count;
        }
    }
    return commonest.value_or(candidates.front());
}

} // namespace

Axes chooseAxes(const PointList& points, AxisRequest request)
{
    const Metric x = request.x ? *request.x : choose(points, xCandidates, request.y);
    return {x, request.y ? *request.y : choose(points, yCandidates, x)};
}

std::vector<std::string> explainAxes(Axes chosen, AxisRequest request)
{
    const Axes usual;
    std::vector<std::string> sentences;
    if (!request.x && chosen.x != usual.x && chosen.y != usual.x) {
        sentences.push_back(fmt::format("x is {}, as most points have no median TPOT to give {}.", info(chosen.x).name,
                                        info(usual.x).name));
    }
    if (!request.y && chosen.y != usual.y && chosen.x != usual.y) {
        const bool lacksGpus = chosen.y == TotalTput;
        sentences.push_back(fmt::format("y is {}, as most points have no {}{}.", info(chosen.y).name,
                                        lacksGpus ? "GPU count to give " : "", info(usual.y).name));
    }
    return sentences;
}

Outcome<Metric> axisNamed(std::string_view name)
{
    const auto metric = metricNamed(name);
    if (metric && info(*metric).better != Better::Neither) {
        return *metric;
    }
    std::vector<std::string_view> names;
    for (const MetricInfo& row : allMetrics()) {
        if (row.better != Better::Neither) {
            names.push_back(row.name);
        }
    }
    return failure(
        fmt::format("'{}' is not a metric that can be an axis; use one of {}", name, fmt::join(names, ", ")));
}

} // namespace sweepscope
