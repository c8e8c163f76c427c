#include "ui/explore/explore_rows.h"

#include "core/curves/read_off.h"

#include <fmt/format.h>

#include <array>

namespace sweepscope {
namespace {

Field fieldAt(std::size_t column, const ExploreView& view)
{
    return view.listing.columns.at(std::max<std::size_t>(column, 1) - 1);
}

/// How the point stands on the chart.
Cell statusCell(const Point& point, const ExploreView& view)
{
    constexpr std::array words{"left out", "outside limits", "dominated", "on front"};
    if (!point.ok()) {
        return {std::string(name(point.status)), {}, false, Tone::Bad};
    }
    const auto standing = view.listing.standings.at(static_cast<std::size_t>(&point - view.dataset->points.data()));
    return Cell::of(point.bucket == Bucket::Correctness ? name(gateOutcome(point))
                                                        : words.at(static_cast<std::size_t>(standing)));
}

} // namespace

Rows pointRowsOf(const ExploreViewPtr& view)
{
    Rows rows{{}, view->chart.points.size()};
    for (const Field field : view->listing.columns) {
        const auto* metric = std::get_if<Metric>(&field);
        rows.headings.emplace_back(metric != nullptr && isMeasurement(*metric) ? labelWithUnit(*metric)
                                                                               : std::string(heading(field)));
    }
    rows.headings.insert(rows.headings.begin() + (rows.headings.empty() ? 0 : 1), "Series");
    rows.cell = [view](std::size_t row, std::size_t column) {
        const Point& point = *view->chart.points[row];
        if (column == 1) {
            return Cell::of(seriesName(seriesKeyOf(point, defaultSeriesFields())));
        }
        const Field field = fieldAt(column, *view);
        if (const auto* metric = std::get_if<Metric>(&field)) {
            return Cell::of(point.figures[*metric]);
        }
        return field == Field(Attribute::Status) ? statusCell(point, *view)
                                                 : Cell::of(displayText(field, textOf(point, field)));
    };
    rows.remark = [view](std::size_t row, std::size_t column) -> std::string {
        const Point& point = *view->chart.points[row];
        const Origin* origin = originOf(point, fieldAt(column, *view));
        return origin ? origin->detail.text() : point.reason.text();
    };
    return rows;
}

Table readOffTable(const Chart& chart, const Presentation& presentation)
{
    Table table{{"Panel", "Front",
                 labelWithUnit(chart.axes.y) + " at " + readable(presentation.annotations.readOffAt.value_or(0)),
                 "Read between", "Best measured there", "Measured range"},
                {}};
    for (const ChartPanel* panel : presentation.panelsOf(chart)) {
        const auto at = presentation.annotationsOf(*panel, chart).readOffAt;
        if (!at) {
            continue;
        }
        const std::string ownY = panel->axes.y == chart.axes.y ? "" : " as " + labelWithUnit(panel->axes.y);
        for (const auto& [curve, y, isInWideGap] : readOffAll(*panel, *at)) {
            const Front& front = curve->front;
            const auto reading = readOff(front, *at);
            const Mark* measured = bestMeeting(front, *at);
            const std::string_view sign = isInWideGap ? "~" : "";
            const std::string_view gap = isInWideGap ? ": a wide gap" : "";
            table.rows.push_back(
                {Cell::of(title(panel->key)), Cell::of(curve->entry.name),
                 y ? Cell::figure(fmt::format("{}{}{}", sign, readable(*y), ownY), *y) : Cell::of("outside its range"),
                 Cell::of(reading
                              ? fmt::format("{} and {}{}", readable(reading->left->x), readable(reading->right->x), gap)
                              : ""),
                 Cell::of(measured ? fmt::format("{} at {}", readable(measured->y), readable(measured->x)) : ""),
                 Cell::of(fmt::format("{} to {}", readable(front.best.front().x), readable(front.best.back().x)))});
        }
    }
    return table;
}

} // namespace sweepscope
