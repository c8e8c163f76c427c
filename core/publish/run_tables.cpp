#include "core/publish/run_tables.h"

#include "core/curves/breaks.h"
#include "core/curves/repeats.h"
#include "core/render/text/points_report.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::array extraMetrics{Metric::TtftP50, Metric::E2eP50};

std::vector<Cell> rowOf(const Mark& mark, const Curve& curve, Axes axes)
{
    const Point& run = mark.point();
    const std::string series =
        curve.entry.focus.poolsFrameworks ? seriesName(seriesKeyOf(run, defaultSeriesFields())) : curve.entry.name;
    std::vector row{Cell::of(series), Cell::of(describeLoad(run)), Cell::of(mark.x), Cell::of(mark.y)};
    for (const Metric metric : extraMetrics) {
        row.push_back(metric == axes.x || metric == axes.y ? Cell() : Cell::of(medianOf(mark.repeats, metric)));
    }
    row.push_back(mark.repeats.size() > 1 ? Cell::of(static_cast<double>(mark.repeats.size()))
                                          : cellOf(run, Metric::Repeats));
    std::vector<std::string> rules = breakRules(mark);
    std::ranges::transform(rules, rules.begin(), [](const std::string& rule) { return "break: " + rule; });
    for (const Finding* finding : mark.doubts) {
        rules.emplace_back(finding->rule);
    }
    row.push_back({join(rules, ", "), {}, false, rules.empty() ? Tone::Plain : Tone::Doubtful});
    return row;
}

} // namespace

Table frontTable(const ChartPanel& panel)
{
    constexpr std::size_t mostWithDominated = 40;
    std::size_t marks = 0;
    for (const Curve& curve : panel.curves) {
        marks += curve.front.best.size() + curve.front.dominated.size();
    }
    Table table{{"Series", "Load", labelWithUnit(panel.axes.x), labelWithUnit(panel.axes.y),
                 labelWithUnit(extraMetrics[0]), labelWithUnit(extraMetrics[1]), "Repeats", "Findings", "Front",
                 "Old run"},
                {}};
    for (const Curve& curve : panel.curves) {
        const auto stale = stalenessOf(curve.front);
        for (const Mark& mark : curve.front.best) {
            auto& row = table.rows.emplace_back(rowOf(mark, curve, panel.axes));
            row.insert(row.end(), {Cell::of(marks > mostWithDominated ? "" : "on it"), Cell::of(ageOf(mark, stale))});
        }
        for (const Mark& mark : marks > mostWithDominated ? std::span<const Mark>() : curve.front.dominated) {
            auto& row = table.rows.emplace_back(rowOf(mark, curve, panel.axes));
            row.insert(row.end(), {Cell::of(mark.whyOutside.empty() ? "dominated" : mark.whyOutside), Cell()});
        }
    }
    table.dropEmptyColumns();
    return table;
}

std::string panelTitleOf(const Point& run)
{
    return title(panelOf(run));
}

Table bucketTable(const PointList& points, Bucket bucket)
{
    const std::array metrics{Metric::OutputTput, Metric::PrefillTput,   Metric::DecodeTput,     Metric::TtftMean,
                             Metric::TpotMean,   Metric::ActiveSetSize, Metric::DecodeBatchSize};
    Table table{{"Workload", "Run"}, {}};
    std::ranges::transform(metrics, std::back_inserter(table.headings), labelWithUnit);
    for (const Point* run : points) {
        if (run->bucket == bucket && run->ok()) {
            auto& row = table.rows.emplace_back(std::vector{Cell::of(panelTitleOf(*run)), Cell::of(describeRun(*run))});
            std::ranges::transform(metrics, std::back_inserter(row),
                                   [run](Metric metric) { return cellOf(*run, metric); });
        }
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace sweepscope
