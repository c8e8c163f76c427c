#include "core/review/sign_off/dashboard_curves.h"

#include "core/curves/axis_choice.h"
#include "core/curves/repeats.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {

bool isAgentic(const Point& point)
{
    return contains(point.label(Label::Scenario).text(), "agentic");
}

CurveKey CurveKey::of(const Point& point)
{
    const bool isOfInferencex = point.source.format->isOfInferencex;
    std::vector<Field> fields =
        isOfInferencex ? std::vector<Field>{Label::Hardware, Label::Framework, Label::Precision, Label::Spec}
                       : defaultSeriesFields();
    PanelKey panel = panelOf(point);
    if (isAgentic(point)) {
        std::erase(fields, Field(Label::Spec));
        // The API has another name for the scenario than a run has.
        panel.workload = isOfInferencex ? Workload{Symbol("agentic"), {}, {}} : panel.workload;
    }
    return {panel, seriesKeyOf(point, fields)};
}

std::string CurveKey::name() const
{
    return fmt::format("{} on {}", seriesName(series), title(panel));
}

std::map<CurveKey, PointList> curvesOf(const PointList& points)
{
    std::map<CurveKey, PointList> curves;
    for (const Point* point : points) {
        if (point->ok() && point->bucket == Bucket::Serving) {
            curves[CurveKey::of(*point)].push_back(point);
        }
    }
    return curves;
}

std::optional<std::size_t> latencyFrontSize(const PointList& runs)
{
    const Axes axes{isAgentic(*runs.front()) ? Metric::E2eP90 : Metric::E2eP50, chooseAxes(runs, {}).y};
    const Pooled pooled = poolRepeats(runs, axes);
    if (pooled.withoutX + pooled.withoutY > 0) {
        return std::nullopt;
    }
    std::map<double, double> bestByLatency;
    for (const Mark& mark : pooled.marks) {
        bestByLatency[mark.x] = std::max(bestByLatency[mark.x], mark.y);
    }
    std::size_t size = 0;
    double highest = 0;
    for (const auto& [latency, throughput] : bestByLatency) {
        size += throughput >= highest ? 1 : 0;
        highest = std::max(highest, throughput);
    }
    return size;
}

bool covers(const Front& front, const Mark& mark)
{
    const std::vector<Mark>& best = front.best;
    const auto faster = std::ranges::lower_bound(best, mark.x, {}, &Mark::x);
    if (faster == best.end()) {
        return false;
    }
    if (faster->y >= mark.y || faster == best.begin()) {
        return faster->y >= mark.y;
    }
    const Mark& slower = *std::prev(faster);
    return slower.y + (faster->y - slower.y) * (mark.x - slower.x) / (faster->x - slower.x) >= mark.y;
}

} // namespace sweepscope::sign_off
