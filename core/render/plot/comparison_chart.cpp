#include "core/render/plot/comparison_chart.h"

#include "core/curves/breaks.h"
#include "core/render/text/comparison_tables.h"
#include "core/render/text/history_report.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

constexpr std::size_t mostCurves = 4;

using CurveList = std::vector<const ComparedCurve*>;

Mark markAt(double x, double y)
{
    return {x, y, {x, x}, {y, y}, {}};
}

/// Those on the first one's axes, the changed before the rest.
CurveList mostChanged(CurveList curves)
{
    std::ranges::stable_sort(curves, std::greater(), [](const ComparedCurve* curve) {
        return std::pair(curve->verdict.value_or(Verdict::WithinNoise) != Verdict::WithinNoise,
                         curve->ratio ? std::abs(std::log(curve->ratio->mean)) : -1);
    });
    std::erase_if(curves, [axes = curves.front()->axes](const ComparedCurve* curve) { return curve->axes != axes; });
    curves.resize(std::min(curves.size(), mostCurves));
    return curves;
}

class Builder {
public:
    Builder(const Comparison& comparison, bool logX, bool logY) : m_comparison(comparison), m_logX(logX), m_logY(logY)
    {
        for (const ComparedFinding& each : comparison.findings) {
            for (const PointList* runs : {&each.finding.runs, &each.baseRuns}) {
                for (const Point* run : *runs) {
                    m_findings[run].push_back(&each.finding);
                }
            }
        }
    }

    void addPanels(const CurveList& all)
    {
        const CurveList curves = mostChanged(all);
        const ComparedCurve& first = *curves.front();
        ChartPanel fronts{first.base.panel, first.axes, {}, {}, {}};
        ChartPanel ratios = fronts;
        for (const ComparedCurve* curve : curves) {
            const std::string prefix = all.size() == 1 || curve->name.empty() ? "" : curve->name + ", ";
            const int colour =
                m_colours.try_emplace(prefix, static_cast<int>(m_colours.size()) % SeriesStyle::colours).first->second;
            fronts.curves.push_back({entry(prefix + "base", {colour, colour, true}), withOwnDoubts(curve->base.front)});
            fronts.curves.push_back(
                {entry(prefix + "candidate", {colour, colour}), withOwnDoubts(curve->candidate.front)});
            addRatio(*curve, fronts.curves.back().entry, ratios);
        }
        fronts.words.title = title(fronts.key) + (all.size() == 1 && !first.name.empty() ? " · " + first.name : "");
        fit(fronts, m_logX, m_logY);
        addCaveats(curves, all.size(), fronts);
        chart.axes = fronts.axes;
        chart.panels.push_back(std::move(fronts));
        if (all.size() == 1 && first.pairs == 1 && !first.ratio) {
            addBars(first);
        } else if (!ratios.curves.empty()) {
            finishRatios(chart.panels.back().fitted.x, ratios);
            chart.panels.push_back(std::move(ratios));
        }
    }

    Chart chart;

private:
    /// They stand in for fronts that are a dot each.
    void addBars(const ComparedCurve& curve)
    {
        const Pair& pair = *std::ranges::find(
            m_comparison.pairs, static_cast<std::size_t>(&curve - m_comparison.curves.data()), &Pair::curve);
        ChartPanel& fronts = chart.panels.back();
        const std::string load = describeLoad(*pair.candidate.front());
        ChartPanel panel{
            fronts.key, fronts.axes, {}, {}, {}, {fronts.words.title + (load.empty() ? "" : " · " + load), {}, {}, {}}};
        for (const Family family : mainFamilies) {
            const Delta* lead = pair.lead(family);
            const auto isNamed = [&](const Change& change) {
                return change.among == 1 && familyOf(change.metric) == family;
            };
            // The metric that the verdict quotes.
            if (const auto named = std::ranges::find_if(m_comparison.changes, isNamed);
                named != m_comparison.changes.end() && pair.find(named->metric) != nullptr) {
                lead = pair.find(named->metric);
            }
            if (lead) {
                panel.bars.push_back({labelWithUnit(lead->metric), lead->base, lead->candidate, changeCell(*lead)});
            }
        }
        if (panel.bars.empty()) {
            return;
        }
        if (curve.base.front.best.size() <= 1 && curve.candidate.front.best.size() <= 1) {
            panel.caveats = fronts.caveats;
            chart.panels.pop_back();
        }
        chart.panels.push_back(std::move(panel));
    }

    /// Where both sides are of one dataset, its own findings take them for repeats of each other.
    Front withOwnDoubts(Front front)
    {
        for (auto* marks : {&front.best, &front.dominated}) {
            for (Mark& mark : *marks) {
                markDoubts(mark,
                           [this](const Point* run) -> const std::vector<const Finding*>& { return m_findings[run]; });
            }
        }
        return front;
    }

    LegendEntry entry(const std::string& name, SeriesStyle style)
    {
        LegendEntry made{{SeriesKey{{{Label::Arm, name}}}, false}, name, style};
        if (std::ranges::count(chart.legend, name, &LegendEntry::name) == 0) {
            chart.legend.push_back(made);
        }
        return made;
    }

    static void addRatio(const ComparedCurve& curve, LegendEntry entry, ChartPanel& panel)
    {
        if (!curve.ratio) {
            return;
        }
        entry.name = replaced(entry.name, "candidate", fmt::format("mean {:.2f}", curve.ratio->mean));
        for (const auto& piece : curve.ratio->pieces) {
            Curve& line = panel.curves.emplace_back(Curve{entry, {}, piece.size() == 1});
            for (const auto& [x, ratio] : piece) {
                line.front.best.push_back(markAt(x, ratio));
            }
        }
    }

    /// On the fronts' own x, and never so close that noise looks like a slope.
    static void finishRatios(const AxisView& x, ChartPanel& panel)
    {
        Range y{0.9, 1.1};
        for (const Curve& curve : panel.curves) {
            for (const Mark& mark : curve.front.best) {
                y = {std::min(y.low, mark.y), std::max(y.high, mark.y)};
            }
        }
        panel.fitted = {x, {{std::max(y.low - 0.08 * y.span(), 0.0), y.high + 0.08 * y.span()}}};
        panel.level = 1;
        panel.words.title = "Candidate over base, " + title(panel.key.workload);
        panel.words.y = fmt::format("{}, as a ratio", info(panel.axes.y).label);
        panel.caveats.push_back({false, "Read from the lines of the two fronts, where both reach."});
    }

    static void addCaveats(const CurveList& curves, std::size_t all, ChartPanel& panel)
    {
        std::vector<Caveat>& caveats = panel.caveats;
        if (std::ranges::any_of(curves, &ComparedCurve::isUnlike)) {
            caveats.push_back(
                {true, "The sides did different work, so the distance between their fronts means nothing."});
        }
        std::vector<std::string> rules;
        for (const Curve& curve : panel.curves) {
            for (const auto* marks : {&curve.front.best, &curve.front.dominated}) {
                for (const Mark& mark : *marks) {
                    std::ranges::for_each(
                        mark.doubts, [&rules](const Finding* finding) { addOnce(rules, std::string(finding->rule)); });
                }
            }
        }

        if (!rules.empty()) {
            caveats.push_back({true, fmt::format("Results marked △: {}.", join(rules, ", "))});
        }
        if (curves.size() < all) {
            caveats.push_back({false, fmt::format("The {} of {} series that changed most.", curves.size(), all)});
        }
    }

    const Comparison& m_comparison;
    bool m_logX;
    bool m_logY;
    std::map<std::string, int> m_colours;
    std::map<const Point*, std::vector<const Finding*>> m_findings;
};

} // namespace

Chart comparisonChart(const Comparison& comparison, std::span<const ComparedCurve> curves, bool logX, bool logY)
{
    std::map<PanelKey, CurveList> panels;
    for (const ComparedCurve& curve : curves) {
        panels[curve.base.panel].push_back(&curve);
    }
    Builder builder(comparison, logX, logY);
    for (const auto& [key, own] : panels) {
        builder.addPanels(own);
    }
    Chart chart = std::move(builder.chart);
    chart.title = fmt::format("{} against {}", comparison.candidate.name, comparison.base.name);
    chart.subtitle =
        (curves.size() < comparison.curves.size() ? "The whole comparison is " + uncapitalised(comparison.summary())
                                                  : comparison.summary());
    chart.caveats = comparison.caveats;
    chart.points = comparison.base.points;
    chart.points.insert(chart.points.end(), comparison.candidate.points.begin(), comparison.candidate.points.end());
    return chart;
}

ChartPanel historyPanel(const History& history)
{
    ChartPanel panel{history.panel, history.axes, {}, {}, {}};
    Curve line;
    for (const HistoryDay& day : history.days) {
        if (day.value) {
            line.front.best.push_back(markAt(day.day, *day.value));
        }
        if (day.hasNewImage) {
            panel.events.push_back({static_cast<double>(day.day), std::string(fileNameOf(day.images.back())), {}});
        }
        if (const std::optional<Shift>& shift = day.shift) {
            panel.events.push_back({static_cast<double>(day.day), "shift " + signedPercent(shift->change()), day.value,
                                    history.isWorse(shift->change()) ? Tone::Bad : Tone::Good});
        } else if (day.isStep) {
            panel.events.push_back({static_cast<double>(day.day),
                                    signedPercent(day.change.value_or(0)) + (day.hasOtherRuns ? "?" : ""), day.value,
                                    toneOf(day, history)});
        }
    }
    panel.curves.push_back(std::move(line));
    fit(panel, false, false);
    if (!panel.curves.empty()) {
        const Range days{static_cast<double>(history.days.front().day), static_cast<double>(history.days.back().day)};
        const double padding = std::max(0.04 * days.span(), 0.5);
        panel.fitted.x = {{days.low - padding, days.high + padding}, false, true};
        panel.fitted.y.positions.high *= 1.1;
    }
    const std::string at = fmt::format("{} {}", info(history.axes.x).name, readable(history.at));
    panel.words = {history.name, "Date", fmt::format("{} at {}", labelWithUnit(history.axes.y), at),
                   "No day's front reaches " + at};
    return panel;
}

} // namespace sweepscope
