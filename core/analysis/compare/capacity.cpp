#include "core/analysis/compare/capacity.h"

#include "core/analysis/compare/comparison.h"
#include "core/analysis/compare/summary.h"
#include "core/curves/axis_choice.h"
#include "core/curves/repeats.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

PointList mostWithin(const PointList& points, Metric metric, const std::vector<Limit>& limits)
{
    PointList best;
    for (PointList& repeats : currentConfigurations(points)) {
        if (judgeLimits(repeats, limits) == LimitOutcome::Meets && medianOf(repeats, metric) > medianOf(best, metric)) {
            best = std::move(repeats);
        }
    }
    return best;
}

std::string movementOf(const Capacity& capacity)
{
    if (const auto change = capacity.change()) {
        const std::string_view verb = *change < 0 ? "fell" : "rose";
        return std::abs(*change) < 0.0005 ? "is unchanged" : fmt::format("{} {}", verb, percent(std::abs(*change)));
    }
    return capacity.candidate.empty() ? "is gone, as no point of the candidate meets that"
                                      : "is new, as no point of the base meets that";
}

} // namespace

std::optional<double> Capacity::valueOf(const PointList& side) const
{
    return medianOf(side, metric);
}

std::optional<double> Capacity::change() const
{
    const auto before = valueOf(base);
    const auto after = valueOf(candidate);
    return before && after && *before > 0 ? std::optional(*after / *before - 1) : std::nullopt;
}

std::optional<Capacity> capacityOf(const PointList& base, const PointList& candidate, const std::vector<Limit>& limits)
{
    const Metric own = chooseAxes(base, {}).y;
    const Metric metric = medianOf(candidate, own) ? own : chooseAxes(candidate, {}).y;
    const Capacity capacity{metric, mostWithin(base, metric, limits), mostWithin(candidate, metric, limits)};
    return capacity.base.empty() && capacity.candidate.empty() ? std::nullopt : std::optional(capacity);
}

std::string capacityClauseOf(const Comparison& comparison)
{
    std::vector<std::pair<const ComparedCurve*, Capacity>> all;
    for (const ComparedCurve& curve : comparison.curves) {
        if (const std::optional<Capacity>& capacity = curve.capacity; capacity && !curve.isUnlike) {
            all.emplace_back(&curve, *capacity);
        }
    }
    if (all.empty()) {
        return {};
    }
    const auto& [curve, worst] = *std::ranges::min_element(all, {}, [](const auto& each) {
        return each.second.change().value_or(each.second.candidate.empty() ? -1 : HUGE_VAL);
    });
    const std::string clause = fmt::format("throughput at {} {}", describe(comparison.limits), movementOf(worst));
    return all.size() == 1 ? clause
                           : fmt::format("{} on {}, the worst of {}", clause, briefName(curve->base.panel, curve->name),
                                         counted(all.size(), "curve"));
}

} // namespace sweepscope
