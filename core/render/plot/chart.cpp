#include "core/render/plot/chart.h"

#include "core/analysis/search.h"
#include "core/curves/limits.h"
#include "core/curves/read_off.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace sweepscope {
namespace {

constexpr std::size_t mostSeriesInAPanel = 10;

/// A panel that would be empty on the chart's default axes takes the nearest that it has, and an agentic one the x of
/// InferenceX's dashboard.
Panel frontsOf(const PanelPoints& group, Axes axes, const ChartOptions& options)
{
    const std::vector<Limit> limits = options.filter.limits();
    const auto ownAxes = [&] { return chooseAxes(group.points, options.axes); };
    const bool isAgentic = !group.key.workload.scenario.empty() && ownAxes().x == agenticAxis;
    Panel panel = computeFronts(group, isAgentic ? Axes{agenticAxis, axes.y} : axes, options.seriesFields, limits);
    if (panel.series.empty() && panel.outside.empty()) {
        Panel other = computeFronts(group, ownAxes(), options.seriesFields, limits);
        if (!other.series.empty() || !other.outside.empty()) {
            return other;
        }
    }
    return panel;
}

/// With the marks outside the limits among the faded ones.
std::vector<Series> linesOf(Panel panel)
{
    for (auto& [key, marks] : panel.outside) {
        const auto line = std::ranges::find(panel.series, key, &Series::key);
        Series& own = line == panel.series.end() ? panel.series.emplace_back(Series{key, {{}, {}, panel.axes}}) : *line;
        moveAll(marks, own.front.dominated);
    }
    return std::move(panel.series);
}

/// Whether it has too many lines to tell apart, and would have fewer with one for all frameworks.
bool isCrowded(const Panel& panel)
{
    std::set<std::string> hardware;
    std::set<SeriesKey> pooled;
    for (const Series& series : panel.series) {
        SeriesKey key = series.key;
        hardware.insert(key.value(Label::Hardware));
        std::erase_if(key.values, [](const auto& value) { return value.first == Field(Label::Framework); });
        pooled.insert(std::move(key));
    }
    return panel.series.size() > mostSeriesInAPanel && hardware.size() > 1 && pooled.size() < panel.series.size();
}

void nameCurves(Chart& chart)
{
    std::map<SeriesKey, LegendEntry> entries;
    for (const ChartPanel& panel : chart.panels) {
        for (const Curve& curve : panel.curves) {
            entries.try_emplace(curve.entry.focus.key, curve.entry);
        }
    }
    std::vector<SeriesKey> keys;
    keys.reserve(entries.size());
    for (const auto& [key, entry] : entries) {
        keys.push_back(key);
    }
    const std::vector<std::string> names = seriesNames(keys);
    for (auto& [key, entry] : entries) {
        entry.name = names[chart.legend.size()];
        chart.legend.push_back(entry);
    }
    for (ChartPanel& panel : chart.panels) {
        for (Curve& curve : panel.curves) {
            curve.entry.name = entries.at(curve.entry.focus.key).name;
        }
    }
}

/// What every panel would say is said once, for the chart.
void hoistCommonCaveats(Chart& chart)
{
    if (chart.panels.size() < 2) {
        return;
    }
    for (const Caveat& caveat : std::vector(chart.panels.front().caveats)) {
        const auto saysIt = [&](const ChartPanel& panel) { return std::ranges::count(panel.caveats, caveat) > 0; };
        // A count is about its own panel, even if each has the same.
        if (std::ranges::none_of(caveat.text, isDigit) && std::ranges::all_of(chart.panels, saysIt)) {
            chart.caveats.push_back(caveat);
            for (ChartPanel& panel : chart.panels) {
                std::erase(panel.caveats, caveat);
            }
        }
    }
}

void addWords(Chart& chart, const ChartOptions& options)
{
    chart.title = fmt::format("{} vs {}", info(chart.axes.y).label, info(chart.axes.x).label);
    const std::string faded = options.filter.limits().empty() ? "dominated." : "dominated, or outside the limits.";
    chart.subtitle = fmt::format(
        "{} {}: {}. {}: {}.",
        isLoad(chart.axes.x) ? "Lines join every load." : "Lines join each Pareto front; faded points are " + faded,
        info(chart.axes.y).label, meaning(chart.axes.y), info(chart.axes.x).label, meaning(chart.axes.x));
    if (const std::vector<Limit> limits = options.filter.limits(); !limits.empty()) {
        chart.caveats.insert(chart.caveats.begin(),
                             {false, fmt::format("Limits: {}. Points that miss one are faded.", describe(limits))});
    }
    if (const Filter filter = options.filter.withoutLimits(); !filter.empty()) {
        chart.caveats.push_back({false, fmt::format("Filtered to {}.", filter.describe())});
    }
    if (options.focus) {
        const std::string name = seriesName(options.focus->key);
        chart.title += ": " + name;
        chart.caveats.push_back({false, fmt::format("Only {} is shown.", name)});
    }
}

/// From zero, every score and its error would be one line at the top.
AxisView viewOf(Metric metric, Range data, bool log)
{
    if (metric != Metric::Accuracy || log) {
        return fitAxis(data, log);
    }
    const double padding = std::max(0.15 * data.span(), 0.01);
    return {{std::max(data.low - padding, 0.0), data.high + padding}};
}

struct Extent {
    Range x{HUGE_VAL, -HUGE_VAL};
    Range y{HUGE_VAL, -HUGE_VAL};

    void add(const Mark& mark)
    {
        x = {std::min(x.low, mark.xRange.low), std::max(x.high, mark.xRange.high)};
        y = {std::min(y.low, mark.yRange.low), std::max(y.high, mark.yRange.high)};
    }
};

/// A faded point far beyond the fronts would press them into a corner. A log axis has room for it.
void fitView(ChartPanel& panel, bool logX, bool logY)
{
    constexpr double farBeyond = 3;
    Extent fronts;
    for (const Curve& curve : panel.curves) {
        std::ranges::for_each(curve.front.best, [&fronts](const Mark& mark) { fronts.add(mark); });
    }
    Extent shown = fronts;
    std::size_t beyond = 0;
    for (const Curve& curve : panel.curves) {
        for (const Mark& mark : curve.front.dominated) {
            const bool isFar =
                (!logX && mark.x > farBeyond * fronts.x.high) || (!logY && mark.y > farBeyond * fronts.y.high);
            if (isFar && fronts.x.span() >= 0) {
                ++beyond;
            } else {
                shown.add(mark);
            }
        }
    }
    panel.fitted = {viewOf(panel.axes.x, shown.x, logX), viewOf(panel.axes.y, shown.y, logY)};
    if (beyond > 0) {
        panel.caveats.push_back(
            {false, counted(beyond, "faded point lies", "faded points lie") + " far beyond the fronts, out of view."});
    }
}

/// Rings the highest load that each search has found.
void markSearches(ChartPanel& panel, const std::vector<SearchState>& searches)
{
    for (const SearchState& state : searches) {
        const std::string text =
            fmt::format("{} {}", state.stage == SearchState::Stage::Found ? "highest load:" : "highest load: at least",
                        exact(state.loadOf(state.meeting).value_or(0)));
        for (const Curve& curve : state.hasAnswer() ? panel.curves : std::span<Curve>()) {
            for (const auto* marks : {&curve.front.best, &curve.front.dominated}) {
                const auto mark = std::ranges::find_if(*marks, [&state](const Mark& each) {
                    return std::ranges::find_first_of(each.repeats, state.meeting) != each.repeats.end();
                });
                if (mark != marks->end()) {
                    panel.events.push_back({mark->x, text, mark->y, Tone::Good});
                }
            }
        }
    }
}

void addNotes(std::vector<Caveat>& caveats, const std::vector<std::string>& sentences)
{
    for (const std::string& sentence : sentences) {
        caveats.push_back({false, sentence});
    }
}

} // namespace

std::vector<Reading> readOffAll(const ChartPanel& panel, double x)
{
    std::vector<Reading> readings;
    for (const Curve& curve : panel.curves) {
        if (!curve.front.best.empty()) {
            const auto reading = readOff(curve.front, x);
            readings.push_back(reading ? Reading{&curve, reading->y, reading->isInWideGap()} : Reading{&curve, {}});
        }
    }
    const double sign = info(panel.axes.y).better == Better::Higher ? -1 : 1;
    std::ranges::stable_sort(readings, {},
                             [sign](const Reading& r) { return std::pair(!r.y, sign * r.y.value_or(0)); });
    return readings;
}

void fit(ChartPanel& panel, bool logX, bool logY)
{
    std::size_t dropped = 0;
    for (Curve& curve : panel.curves) {
        for (auto* marks : {&curve.front.best, &curve.front.dominated}) {
            dropped += std::erase_if(*marks, [&](const Mark& mark) {
                return (logX && mark.xRange.low <= 0) || (logY && mark.yRange.low <= 0);
            });
        }
    }
    std::erase_if(panel.curves, [](const Curve& c) { return c.front.best.empty() && c.front.dominated.empty(); });
    if (!panel.curves.empty()) {
        fitView(panel, logX, logY);
    }
    const auto isBroken = [](const Curve& curve) {
        return std::ranges::any_of(curve.front.best, [](const Mark& mark) { return !mark.breaks.empty(); });
    };
    if (std::ranges::any_of(panel.curves, isBroken)) {
        panel.caveats.insert(panel.caveats.begin(),
                             {true, "A front is broken at each ! badge: its sides measure different things."});
    }
    if (dropped > 0) {
        panel.caveats.insert(panel.caveats.begin(),
                             {true, counted(dropped, "point") + " at zero cannot be drawn on a log axis."});
    }
}

bool putBestFilledFirst(Chart& chart)
{
    if (chart.panels.size() <= Chart::fewPanels) {
        std::ranges::stable_partition(chart.panels, [](const ChartPanel& panel) { return !panel.curves.empty(); });
        return false;
    }
    std::ranges::stable_sort(chart.panels, std::greater(), [](const ChartPanel& panel) {
        std::size_t marks = 0;
        for (const Curve& curve : panel.curves) {
            marks += curve.front.best.size();
        }
        return marks;
    });
    return true;
}

Chart buildChart(const Dataset& dataset, const ChartOptions& options)
{
    return buildChart(dataset, options, options.select(dataset.points));
}

Chart buildChart(const Dataset& dataset, const ChartOptions& options, PointList points)
{
    Chart chart;
    chart.points = std::move(points);
    chart.axes = chooseAxes(chart.points, options.axes);

    std::vector<Panel> panels;
    std::set<SeriesKey> series;
    for (const PanelPoints& group : groupIntoPanels(chart.points)) {
        for (const Series& each : panels.emplace_back(frontsOf(group, chart.axes, options)).series) {
            series.insert(each.key);
        }
    }
    chart.caveats = caveatsOf(dataset, panels);
    addNotes(chart.caveats, explainAxes(chart.axes, options.axes));
    // A line through loads is no front, so it cannot be the best of several.
    const bool pools = !options.everySeries && !isLoad(chart.axes.x) && std::ranges::any_of(panels, isCrowded);
    const std::vector<Field> fields = pools ? options.fieldsButFramework() : options.seriesFields;
    if (pools) {
        chart.caveats.push_back({false, fmt::format("Each line is the best front across frameworks, from {} in all.",
                                                    counted(series.size(), "series", "series"))});
    }

    std::vector<std::vector<Series>> lines;
    series.clear();
    for (const Panel& panel : panels) {
        for (const Series& line : lines.emplace_back(
                 linesOf(pools ? computeFronts({panel.key, panel.points}, panel.axes, fields, options.filter.limits())
                               : panel))) {
            series.insert(line.key);
        }
    }
    const SeriesStyles styles(dataset, fields, series);
    for (std::size_t i = 0; i < panels.size(); ++i) {
        const Panel& panel = panels[i];
        ChartPanel drawn{panel.key, panel.axes, {}, {}, caveatsOf(panel)};
        if (panel.axes != chart.axes) {
            addNotes(drawn.caveats,
                     {panel.axes.x == agenticAxis ? "This panel has the x of InferenceX's dashboard."
                                                  : "These points lack the chart's axes, so this panel has its own."});
        }
        for (Series& line : lines[i]) {
            drawn.curves.push_back({{{line.key, pools}, {}, styles.ofSeries(line.key)}, std::move(line.front)});
        }
        fit(drawn, options.logX, options.logY);
        markSearches(drawn, searchesIn(dataset.points, panel.points));
        chart.panels.push_back(std::move(drawn));
    }
    nameCurves(chart);
    hoistCommonCaveats(chart);
    addWords(chart, options);
    return chart;
}

} // namespace sweepscope
