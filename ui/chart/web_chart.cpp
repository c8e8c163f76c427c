#include "ui/chart/web_chart.h"

#include "core/curves/breaks.h"
#include "core/support/text.h"
#include "ui/chart/axes_layer.h"
#include "ui/chart/bar_layout.h"
#include "ui/chart/break_badges.h"
#include "ui/chart/event_marks.h"
#include "ui/chart/markers.h"
#include "ui/chart/panel_drawing.h"
#include "ui/qt_text.h"

#include <QPolygonF>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sweepscope {
namespace {

/// For the page's style sheet to choose from.
std::string coloursOf(SeriesStyle style)
{
    return fmt::format(R"(style="--light:{};--dark:{}")", Theme::light().colourOf(style).name().toStdString(),
                       Theme::dark().colourOf(style).name().toStdString());
}

std::string coordinatesOf(const QPolygonF& line)
{
    std::string text;
    for (const QPointF corner : line) {
        text += fmt::format("{:.1f},{:.1f} ", corner.x(), corner.y());
    }
    return text;
}

std::string lineOf(const QPolygonF& line, SeriesStyle style)
{
    const QPen pen = frontPen(style, Theme::light());
    std::string dashes;
    for (const qreal length : pen.dashPattern()) {
        dashes += fmt::format("{:.1f} ", length * pen.widthF());
    }
    return fmt::format(R"(<polyline class="front" points="{}" stroke-dasharray="{}"/>)", coordinatesOf(line),
                       dashes.empty() ? "none" : dashes);
}

std::string markerOf(QPointF centre, SeriesStyle style, double radius, std::string_view attributes)
{
    const QPolygonF corners = markerCorners(style, radius);
    return corners.empty()
               ? fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" {}/>)", centre.x(), centre.y(), radius,
                             attributes)
               : fmt::format(R"(<polygon points="{}" {}/>)", coordinatesOf(corners.translated(centre)), attributes);
}

class PanelWriter {
public:
    PanelWriter(const ChartPanel& panel, const Chart& chart, QSizeF size, const Annotations& annotations,
                const TextCleaner& clean)
        : m_panel(panel),
          m_chart(chart),
          m_size(size),
          m_drawing(panel, panel.fitted, {{}, size}, {}, annotations),
          m_clean(clean)
    {
    }

    std::string svg()
    {
        if (m_panel.curves.empty()) {
            addBars();
        } else {
            addAxes();
            for (const bool onFront : {false, true}) {
                for (const Curve& curve : m_panel.curves) {
                    addCurve(curve, onFront);
                }
            }
        }
        return fmt::format(R"(<svg viewBox="0 0 {} {}">{}</svg>)", m_size.width(), m_size.height(), m_text);
    }

private:
    const PlotFrame& frame() const { return m_drawing.frame(); }

    void addText(QPointF middle, const QString& text, std::string_view classes)
    {
        m_text += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" class="{}">{}</text>)", middle.x(), middle.y(), classes,
                              htmlText(text.toStdString()));
    }

    void addRule(const QLineF& line, std::string_view kind)
    {
        m_text += fmt::format(R"(<polyline class="{}" points="{}"/>)", kind,
                              coordinatesOf(QPolygonF({line.p1(), line.p2()})));
    }

    void addBars()
    {
        constexpr std::array tones{"plain", "good", "bad", "doubtful"};
        const BarLayout layout = m_drawing.bars();
        for (const auto& [box, style] : layout.bars) {
            m_text +=
                fmt::format(R"(<rect class="series" {} x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="2"/>)",
                            coloursOf(style), box.x(), box.y(), box.width(), box.height());
        }
        for (const BarLayout::Words& words : layout.words) {
            addText(words.at, words.text, fmt::format("bar {}", tones.at(static_cast<std::size_t>(words.tone))));
        }
    }

    void addAxes()
    {
        const QRectF& area = frame().area;
        for (const Tick& tick : xTicksOf(frame())) {
            const double x = frame().pixelOf(frame().view.x.valueAt(tick.position), 1).x();
            addRule({x, area.top(), x, area.bottom()}, "grid");
            addText({x, area.bottom() + 12}, plain(tick.label), "middle");
        }
        for (const Tick& tick : yTicksOf(frame())) {
            const double y = frame().pixelOf(1, frame().view.y.valueAt(tick.position)).y();
            addRule({area.left(), y, area.right(), y}, "grid");
            addText({area.left() - 6, y}, plain(tick.label), "end");
        }
        if (const auto level = m_panel.level) {
            const double y = frame().pixelOf(1, *level).y();
            addRule({area.left(), y, area.right(), y}, "level");
        }
        if (const auto x = m_drawing.readOffPixel()) {
            addRule({*x, area.top(), *x, area.bottom()}, "level");
        }
        addText({12, area.top() - 16}, m_drawing.yTitle(), "");
        addText({area.right(), area.top() - 16}, m_drawing.betterCorner(), "end");
        addText({area.center().x(), area.bottom() + xLabelsHeight + 8}, m_drawing.xTitle(), "middle");
        for (const Event& event : m_panel.events) {
            if (const QPointF centre = frame().pixelOf(event.x, event.y.value_or(1));
                event.y && frame().shows(centre)) {
                m_text += fmt::format(R"(<circle class="level" fill="none" cx="{:.1f}" cy="{:.1f}" r="{}"/>)",
                                      centre.x(), centre.y(), ringRadius);
            }
        }
        for (const PlacedLabel& label : m_drawing.labels()) {
            if (!label.curve) {
                addLabel(label);
            }
        }
    }

    std::string tipOf(const Curve& curve, const Mark& mark) const
    {
        std::vector<std::string> lines{curve.entry.name,
                                       m_clean(describeLoad(mark.point())),
                                       fmt::format("{}: {}", labelWithUnit(m_panel.axes.x), readable(mark.x)),
                                       fmt::format("{}: {}", labelWithUnit(m_panel.axes.y), readable(mark.y)),
                                       mark.repeats.size() > 1 ? "median of " + counted(mark.repeats.size(), "repeat")
                                                               : "",
                                       mark.whyOutside};
        for (const Finding* finding : mark.doubts) {
            lines.push_back(fmt::format("{}: {}", name(finding->severity), finding->rule));
        }
        std::erase(lines, "");
        std::ranges::transform(lines, lines.begin(), htmlText);
        return join(lines, "&#10;");
    }

    void addMark(const Curve& curve, const Mark& mark, bool onFront)
    {
        const QPointF centre = frame().pixelOf(mark);
        if (mark.repeats.empty() || !frame().shows(centre)) {
            return;
        }
        for (const QLineF& range :
             {QLineF(frame().pixelOf(mark.xRange.low, mark.y), frame().pixelOf(mark.xRange.high, mark.y)),
              QLineF(frame().pixelOf(mark.x, mark.yRange.low), frame().pixelOf(mark.x, mark.yRange.high))}) {
            if (const auto whisker = frame().clipped(range); whisker && range.length() > 1) {
                addRule(*whisker, "whisker");
            }
        }
        m_text += markerOf(centre, curve.entry.style, onFront ? 4 : 3,
                           fmt::format(R"({}data-tip="{}")", onFront ? R"(tabindex="0" )" : "", tipOf(curve, mark)));
        if (!mark.doubts.empty()) {
            addText(centre - QPointF(0, 11), "△", "middle doubtful");
        }
    }

    void addLabel(const PlacedLabel& label)
    {
        const auto& [box, leaderFrom] = label.placement;
        if (leaderFrom) {
            addRule({*leaderFrom, leaderEnd(box, *leaderFrom)}, "whisker");
        }
        addText({box.left() + 2, box.center().y()}, label.text + " " + label.value,
                label.kind == PlacedLabel::Kind::Break ? "name bad" : "name");
    }

    void addCurve(const Curve& curve, bool onFront)
    {
        const auto entry = std::ranges::find(m_chart.legend, curve.entry.focus, &LegendEntry::focus);
        m_text += fmt::format(R"(<g class="series{}" data-series="{}" {}>)", onFront ? "" : " faded",
                              entry - m_chart.legend.begin(), coloursOf(curve.entry.style));
        for (const QPolygonF& piece : onFront ? frontLine(curve.front, frame()) : QList<QPolygonF>()) {
            m_text += lineOf(piece, curve.entry.style);
        }
        for (const Mark& mark : onFront ? curve.front.best : curve.front.dominated) {
            addMark(curve, mark, onFront);
        }
        for (const PlacedLabel& label : m_drawing.labels()) {
            if (onFront && label.curve == &curve) {
                addLabel(label);
            }
        }
        for (const BreakBadge& badge : m_drawing.badges()) {
            if (onFront && badge.curve == &curve) {
                m_text += markerOf(badge.centre, {}, BreakBadge::radius,
                                   fmt::format(R"(class="bad" data-tip="The front is broken here: {}")",
                                               join(breakRules(*badge.mark), ", ")));
                addText(badge.centre, "!", "middle badge");
            }
        }
        m_text += "</g>\n";
    }

    const ChartPanel& m_panel;
    const Chart& m_chart;
    QSizeF m_size;
    PanelDrawing m_drawing;
    const TextCleaner& m_clean;
    std::string m_text;
};

std::string legendOf(const Chart& chart)
{
    std::string text;
    for (std::size_t i = 0; i < chart.legend.size(); ++i) {
        const LegendEntry& entry = chart.legend[i];
        const auto hasIt = [&entry](const ChartPanel& panel) {
            return std::ranges::any_of(panel.curves,
                                       [&entry](const Curve& curve) { return curve.entry.focus == entry.focus; });
        };
        if (std::ranges::any_of(chart.panels, hasIt)) {
            text += fmt::format(
                R"(<button aria-pressed="true" data-series="{}"><svg class="series" {} width="24" height="12">{}{}</svg>{}</button>)",
                i, coloursOf(entry.style), lineOf(QPolygonF{QPointF(0, 6), QPointF(24, 6)}, entry.style),
                markerOf({12, 6}, entry.style, 3.4, ""), htmlText(entry.name));
        }
    }
    return fmt::format(R"(<div class="legend">{}</div>)", text);
}

} // namespace

std::string webChartOf(const Chart& chart, const Annotations& annotations, const TextCleaner& clean)
{
    std::string panels;
    for (const ChartPanel& panel : chart.panels) {
        const QSizeF size(chart.panels.size() > 1 ? 520 : 1040,
                          panel.bars.empty() || chart.panels.size() > 1 ? 400 : 240);
        std::string caveats;
        for (const Caveat& caveat : panel.caveats) {
            caveats += fmt::format(R"(<small class="{}">{}</small>)", caveat.isWarning ? "doubtful" : "",
                                   htmlText(caveat.text));
        }
        panels += fmt::format(
            "<figure><figcaption>{}</figcaption>{}{}</figure>",
            htmlText(panel.words.title.empty() ? title(panel.key) : panel.words.title),
            PanelWriter(panel, chart, size, Presentation{annotations, {}, {}}.annotationsOf(panel, chart), clean).svg(),
            caveats);
    }
    return fmt::format(R"(<div class="chart">{}<div class="panels">{}</div></div>)", legendOf(chart), panels);
}

} // namespace sweepscope
