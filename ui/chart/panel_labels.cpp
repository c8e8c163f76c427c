#include "ui/chart/panel_labels.h"

#include "ui/chart/label_placer.h"
#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QFontMetricsF>

#include <algorithm>

namespace sweepscope {
namespace {

using Kind = PlacedLabel::Kind;

constexpr std::size_t mostLoadLabels = 400;

QSizeF sizeOf(const QString& text, Kind kind)
{
    const QFont font = fontOf(kind);
    return {QFontMetricsF(font).horizontalAdvance(text) + 4, font.pixelSize() + 3.0};
}

QString fitted(const std::string& name, double width)
{
    return QFontMetricsF(fontOf(Kind::Name)).elidedText(plain(name), Qt::ElideMiddle, width);
}

QList<QPointF> visibleMarks(const Curve& curve, const PlotFrame& frame)
{
    QList<QPointF> pixels;
    for (const Mark& mark : curve.front.best) {
        if (const QPointF pixel = frame.pixelOf(mark); frame.shows(pixel)) {
            pixels.push_back(pixel);
        }
    }
    return pixels;
}

/// One column beside the line, on the side with more room, highest value first.
std::vector<PlacedLabel> readOffLabels(const ChartPanel& panel, const PlotFrame& frame, double x)
{
    std::vector<PlacedLabel> labels;
    for (const Curve& curve : panel.curves) {
        const auto y = readOff(curve.front.best, x);
        if (y && frame.shows(frame.pixelOf(x, *y))) {
            const QString text = fitted(curve.entry.name, frame.area.width() / 2 - 60) + "  " + plain(readable(*y));
            labels.push_back({Kind::ReadOff,
                              &curve,
                              text,
                              {frame.pixelOf(x, *y), sizeOf(text, Kind::ReadOff)},
                              frame.pixelOf(x, *y)});
        }
    }
    std::ranges::stable_sort(labels, {}, [](const PlacedLabel& label) { return label.box.top(); });
    const double height = sizeOf({}, Kind::ReadOff).height();
    labels.resize(std::min(labels.size(), static_cast<std::size_t>(frame.area.height() / height)));

    std::vector<double> tops;
    double widest = 0;
    for (const PlacedLabel& label : labels) {
        tops.push_back(label.box.top() - height);
        widest = std::max(widest, label.box.width());
    }
    tops = spreadOut(tops, height, frame.area.top(), frame.area.bottom() - height);
    constexpr double leader = 14;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const double lineX = labels[i].box.left();
        const bool onRight = lineX + leader + widest <= frame.area.right();
        labels[i].box.moveTo(onRight ? lineX + leader : lineX - leader - labels[i].box.width(), tops[i]);
    }
    return labels;
}

void addName(const Curve& curve, const PlotFrame& frame, LabelPlacer& placer, std::vector<PlacedLabel>& labels)
{
    const QList<QPointF> marks = visibleMarks(curve, frame);
    if (marks.empty()) {
        return;
    }
    // Fronts crowd together at their lower end, so the higher one comes first.
    QList<QPointF> anchors{marks.front(), marks.back()};
    std::ranges::sort(anchors, {}, &QPointF::y);
    for (qsizetype quarter = 1; quarter < 4 && marks.size() > 2; ++quarter) {
        anchors.push_back(marks[quarter * marks.size() / 4]);
    }
    const QString text = fitted(curve.entry.name, frame.area.width() * 0.6);
    for (const double distance : {0, 10, 20, 32, 46, 62}) {
        if (const auto placed = placer.place(sizeOf(text, Kind::Name), anchors, distance == 0 ? 2 : 0, distance)) {
            labels.push_back(
                {Kind::Name, &curve, text, placed->box, distance == 0 ? std::nullopt : std::optional(placed->anchor)});
            placer.avoid(QPolygonF({placed->anchor, placed->box.center()}));
            return;
        }
    }
}

void addLoads(const Curve& curve, const PlotFrame& frame, LabelPlacer& placer, std::vector<PlacedLabel>& labels)
{
    for (const Mark& mark : curve.front.best) {
        const auto concurrency = mark.point().figures[Metric::Concurrency];
        const auto rate = mark.point().figures[Metric::RequestRate];
        const QPointF pixel = frame.pixelOf(mark);
        if ((!concurrency && !rate) || !frame.shows(pixel) || labels.size() >= mostLoadLabels) {
            continue;
        }
        const QString text = plain(concurrency ? exact(*concurrency) : readable(rate.value_or(0)) + "/s");
        if (const auto placed = placer.place(sizeOf(text, Kind::Load), {pixel}, 2)) {
            labels.push_back({Kind::Load, &curve, text, placed->box, {}});
        }
    }
}

} // namespace

QFont fontOf(Kind kind)
{
    return kind == Kind::Load ? chartFont(9) : chartFont(11, QFont::DemiBold);
}

std::vector<PlacedLabel> placeLabels(const ChartPanel& panel, const PlotFrame& frame, const Annotations& annotations)
{
    LabelPlacer placer(frame.area.adjusted(1, -4, 10, -1));
    for (const Curve& curve : panel.curves) {
        for (const QPolygonF& piece : frontLine(curve.front.best, frame)) {
            placer.avoid(piece);
        }
        for (const QPointF pixel : visibleMarks(curve, frame)) {
            placer.avoid(QRectF(pixel - QPointF(2, 2), QSizeF(4, 4)));
        }
    }

    std::vector<PlacedLabel> labels;
    if (annotations.readOffAt) {
        labels = readOffLabels(panel, frame, *annotations.readOffAt);
        const double lineX = frame.pixelOf(*annotations.readOffAt, 1).x();
        placer.reserve({lineX - 1, frame.area.top() - 4, 2, frame.area.height() + 4});
    }
    for (const PlacedLabel& label : labels) {
        placer.reserve(label.box);
    }
    for (const Curve& curve : panel.curves) {
        if (std::ranges::count(labels, &curve, &PlacedLabel::curve) == 0) {
            addName(curve, frame, placer, labels);
        }
    }
    if (annotations.loadLabels) {
        for (const Curve& curve : panel.curves) {
            addLoads(curve, frame, placer, labels);
        }
    }
    return labels;
}

} // namespace sweepscope
