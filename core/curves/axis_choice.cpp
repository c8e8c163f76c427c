#include "core/curves/axis_choice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::array xCandidates{
    Metric::Interactivity, Metric::InteractivityMean, Metric::InteractivityP90, Metric::E2eP50,      Metric::E2eMean,
    Metric::TtftP50,       Metric::TtftMean,          Metric::Concurrency,      Metric::RequestRate, Metric::BatchSize};
constexpr std::array yCandidates{Metric::TotalTputPerGpu, Metric::OutputTputPerGpu, Metric::TotalTput,
                                 Metric::OutputTput,      Metric::RequestTput,      Metric::DecodeTput};

/// For each candidate, how many completed runs have it.
struct Tally {
    std::size_t completed = 0;
    /// Those of a scenario that have the agentic axis.
    std::size_t agentic = 0;
    std::array<std::size_t, static_cast<std::size_t>(Metric::Count)> having{};
};

Tally tallyOf(const PointList& points)
{
    Tally tally;
    for (const Point* point : points) {
        if (!point->ok()) {
            continue;
        }
        tally.completed += point->bucket == Bucket::Correctness ? 0 : 1;
        tally.agentic += point->labels.has(Label::Scenario) && point->figures.has(agenticAxis) ? 1U : 0U;
        for (const auto candidates : {std::span<const Metric>(xCandidates), std::span<const Metric>(yCandidates)}) {
            for (const Metric candidate : candidates) {
                tally.having.at(static_cast<std::size_t>(candidate)) += point->figures.has(candidate) ? 1U : 0U;
            }
        }
    }
    return tally;
}

Metric choose(const Tally& tally, std::span<const Metric> candidates, std::optional<Metric> otherAxis)
{
    std::optional<Metric> commonest;
    std::size_t mostPoints = 0;
    for (const Metric candidate : candidates) {
        if (candidate == otherAxis) {
            continue;
        }
        const std::size_t count = tally.having.at(static_cast<std::size_t>(candidate));
        // A side of the comparison must not drop out of the chart only because its GPUs were not counted.
        const bool leavesManyOut = info(candidate).formula == Formula::PerGpu &&
                                   10 * count < 9 * tally.having.at(static_cast<std::size_t>(info(candidate).operand));
        if (2 * count >= tally.completed && !leavesManyOut) {
            return candidate;
        }
        if (!commonest || count > mostPoints) {
            commonest = candidate;
            mostPoints = count;
        }
    }
    return commonest.value_or(candidates.front());
}

} // namespace

Axes chooseAxes(const PointList& points, AxisRequest request)
{
    const Tally tally = tallyOf(points);
    // InferenceX's dashboard opens agentic results on this.
    const bool isAgentic = tally.completed > 0 && 10 * tally.agentic >= 9 * tally.completed && request.y != agenticAxis;
    const Metric x = request.x.value_or(isAgentic ? agenticAxis : choose(tally, xCandidates, request.y));
    return {x, request.y ? *request.y : choose(tally, yCandidates, x)};
}

std::vector<std::string> explainAxes(Axes chosen, AxisRequest request)
{
    const Axes usual;
    std::vector<std::string> sentences;
    if (!request.x && chosen.x == agenticAxis) {
        sentences.push_back(
            fmt::format("x is {}, on which InferenceX's dashboard shows agentic results.", info(chosen.x).name));
    } else if (!request.x && chosen.x != usual.x && chosen.y != usual.x) {
        sentences.push_back(fmt::format("x is {}, as most points have no median TPOT to give {}.", info(chosen.x).name,
                                        info(usual.x).name));
    }
    if (!request.y && chosen.y != usual.y && chosen.x != usual.y) {
        const bool lacksGpus = chosen.y == Metric::TotalTput;
        sentences.push_back(fmt::format("y is {}, as too many points have no {}{}.", info(chosen.y).name,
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
