#include "ui/plots/chart_html.h"

#include "ui/qt_text.h"

#include <QStringList>

namespace sweepscope {
namespace {

QString row(std::string_view name, std::string_view value)
{
    return "<tr><td>" + html(name) + "&nbsp;&nbsp;</td><td align=right>" + html(value) + "</td></tr>";
}

std::string withRange(double value, Range range)
{
    return range.span() > 0 ? readable(value) + " (" + readable(range.low) + "–" + readable(range.high) + ")"
                            : readable(value);
}

} // namespace

QString markTooltip(const MarkHit& hit, Axes axes)
{
    const Mark& mark = *hit.mark;
    const Point& point = mark.point();
    const QString standing = hit.onFront ? "on the front" : "dominated";
    QString text = "<b>" + html(seriesName(seriesKeyOf(point, defaultSeriesFields()))) + "</b> · " +
                   (mark.whyOutside.empty() ? standing : html(mark.whyOutside)) + "<table style='white-space:pre'>";
    text += row(labelWithUnit(axes.x), withRange(mark.x, mark.xRange));
    text += row(labelWithUnit(axes.y), withRange(mark.y, mark.yRange));
    for (const Metric metric :
         {Metric::Concurrency, Metric::RequestRate, Metric::BatchSize, Metric::Gpus, Metric::Repeats}) {
        if (const auto value = point.figures[metric]; value && metric != axes.x && metric != axes.y) {
            text += row(heading(metric), readable(*value));
        }
    }
    for (const Label label : {Label::Topology, Label::Offload, Label::Date}) {
        if (point.labels.has(label)) {
            text += row(heading(label), point.label(label).text());
        }
    }
    if (mark.repeats.size() > 1) {
        text += row("Median of", counted(mark.repeats.size(), "repeat"));
    }
    for (const Finding* finding : mark.doubts) {
        text += row(name(finding->severity), finding->rule);
    }
    return text + "</table>";
}

QString findingsTooltip(const std::vector<const Finding*>& findings)
{
    QString text;
    for (const Finding* finding : findings) {
        text += "<p><b>" + html(finding->rule) + "</b><br>" + html(shortened(finding->message, 400)) + "</p>";
    }
    return text + "<p><i>Click to open the finding.</i></p>";
}

} // namespace sweepscope
