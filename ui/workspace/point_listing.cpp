#include "ui/workspace/point_listing.h"

#include "core/curves/identity.h"
#include "core/support/lists.h"

#include <algorithm>

namespace sweepscope {
namespace {

std::vector<Field> columnsOf(const std::vector<Point>& all, Axes axes)
{
    std::vector<Field> wanted{Label::Model, Attribute::Workload};
    // The last columns are the first to go for lack of room.
    wanted.insert(wanted.end(), {Metric::Concurrency, Metric::RequestRate, Metric::BatchSize, axes.x, axes.y});
    wanted.emplace_back(Attribute::Bucket);
    for (const Trait& trait : allTraits()) {
        if (trait.kind == Trait::Kind::Deployment && trait.field != Field(Metric::PrefillGpus)) {
            wanted.push_back(trait.field);
        }
    }
    wanted.insert(wanted.end(), {Metric::TtftP50, Metric::E2eP50, Metric::OutputTput, Metric::CostPerMtok,
                                 Metric::Failed, Label::Date});
    std::ranges::copy(defaultSeriesFields(), std::back_inserter(wanted));

    std::vector<Field> columns{Attribute::Status};
    for (const Field field : wanted) {
        // A label that all points share tells no rows apart.
        const std::string first = all.empty() ? "" : textOf(all.front(), field);
        const auto* metric = std::get_if<Metric>(&field);
        const auto tellsSomething = [&](const Point& point) {
            return metric ? point.figures.has(*metric) : textOf(point, field) != first;
        };
        if (!isAmong(field, columns) && std::ranges::any_of(all, tellsSomething)) {
            columns.push_back(field);
        }
    }
    return columns;
}

} // namespace

PointListing PointListing::of(const Dataset& dataset, const Chart& chart)
{
    PointListing listing{columnsOf(dataset.points, chart.axes), std::vector<Standing>(dataset.points.size())};
    const auto stand = [&](const std::vector<Mark>& marks, Standing standing) {
        for (const Mark& mark : marks) {
            for (const Point* point : mark.repeats) {
                listing.standings.at(static_cast<std::size_t>(point - dataset.points.data())) =
                    mark.whyOutside.empty() ? standing : Standing::Outside;
            }
        }
    };
    for (const ChartPanel& panel : chart.panels) {
        for (const Curve& curve : panel.curves) {
            stand(curve.front.best, Standing::OnFront);
            stand(curve.front.dominated, Standing::Dominated);
        }
    }
    return listing;
}

} // namespace sweepscope
