#include "ui/chart/panel_labels.h"

#include "core/curves/breaks.h"
#include "ui/chart/event_marks.h"
#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QFontMetricsF>
#include <QPolygonF>

#include <algorithm>
#include <limits>

namespace sweepscope {
namespace {

using Kind = PlacedLabel::Kind;

constexpr std::size_t mostLoadLabels = 400;
constexpr qsizetype mostAnchors = 10;

QSizeF sizeOf(const QString& text, Kind kind)
{
    const QFont font = fontOf(kind);
    return {QFontMetricsF(font).horizontalAdvance(text) + 4, font.pixelSize() + 3.0};
}

class Labeller {
public:
    Labeller(const ChartPanel& panel, const PlotFrame& frame)
        : m_panel(panel), m_frame(frame), m_placer(frame.area.adjusted(1, -4, 4, -1))
    {
        for (const Curve& curve : panel.curves) {
            for (const QPolygonF& piece : frontLine(curve.front, frame)) {
                m_placer.addLine(piece, ownerOf(curve));
            }
            for (const QPointF pixel : visibleMarks(curve)) {
                m_placer.addLine(QRectF(pixel - QPointF(2, 2), QSizeF(4, 4)), ownerOf(curve));
            }
            addWhiskers(curve);
            m_names.push_back(curve.entry.name);
        }
        // The legend has them whole.
        if (panel.words.y.empty()) {
            takeSharedWords(m_names);
        }
    }

    void addReadOff(double x)
    {
        const double lineX = m_frame.pixelOf(x, 1).x();
        if (const auto line = m_frame.clipped({lineX, m_frame.area.top(), lineX, m_frame.area.bottom()})) {
            m_placer.addLine(QPolygonF({line->p1(), line->p2()}), static_cast<int>(m_panel.curves.size()));
        }
        std::vector<PlacedLabel> rows{{Kind::ReadOffHeading, nullptr, plain("At " + readable(x)), {}, {}}};
        bool hasWideGap = false;
        for (const Reading& reading : readOffAll(m_panel, x)) {
            if (reading.y) {
                rows.push_back({Kind::ReadOffRow,
                                reading.curve,
                                nameOf(*reading.curve, 0.5),
                                plain((reading.isInWideGap ? "~" : "") + readable(*reading.y)),
                                {}});
                hasWideGap = hasWideGap || reading.isInWideGap;
            }
        }
        QSizeF row = sizeOf({}, Kind::ReadOffRow);
        const auto rowsThatFit =
            std::max<std::size_t>(static_cast<std::size_t>(0.8 * m_frame.area.height() / row.height()), 2);
        if (rows.size() == 1) {
            rows.front().text += ": no front reaches it";
        } else if (rows.size() > rowsThatFit) {
            rows.front().text += QString(", best %1 of %2").arg(rowsThatFit - 1).arg(rows.size() - 1);
            rows.resize(rowsThatFit);
        }
        if (hasWideGap) {
            rows.front().text += "; ~ is in a wide gap";
        }
        for (const PlacedLabel& label : rows) {
            row = row.expandedTo(sizeOf(label.text + "   " + label.value, label.kind));
        }
        QPointF corner =
            m_placer.placeInCorner({row.width(), row.height() * static_cast<double>(rows.size())}).topLeft();
        for (PlacedLabel& label : rows) {
            label.placement.box = {corner, row};
            corner.ry() += row.height();
            m_labels.push_back(std::move(label));
        }
    }

    void addName(const Curve& curve)
    {
        const QList<QPointF> marks = visibleMarks(curve);
        if (marks.empty() || curve.entry.name.empty()) {
            return;
        }
        // Fronts crowd together at their lower end, so the higher one comes first.
        QList<QPointF> anchors{marks.front(), marks.back()};
        std::ranges::sort(anchors, {}, &QPointF::y);
        for (qsizetype i = 1; i + 1 < marks.size(); i += 1 + marks.size() / mostAnchors) {
            anchors.push_back(marks[i]);
        }
        add(Kind::Name, curve, nameOf(curve, 0.6), anchors);
    }

    void addBreaks(const std::vector<BreakBadge>& badges)
    {
        constexpr double radius = BreakBadge::radius;
        for (const BreakBadge& badge : badges) {
            m_placer.addLine(QPolygonF({badge.gap.p1(), badge.gap.p2()}), ownerOf(*badge.curve));
            m_placer.reserve({badge.centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)});
        }
        for (const BreakBadge& badge : badges) {
            const std::vector<std::string> rules = breakRules(*badge.mark);
            const QString text =
                plain(rules.front() + (rules.size() > 1 ? " +" + std::to_string(rules.size() - 1) : ""));
            const QList<QPointF> anchors{badge.centre + QPointF(radius - 2, 0), badge.centre - QPointF(radius - 2, 0)};
            if (const auto placed = m_placer.place(sizeOf(text, Kind::Break), anchors, ownerOf(*badge.curve), true)) {
                m_labels.push_back({Kind::Break, badge.curve, text, {}, *placed, badge.mark});
            }
        }
    }

    void addEvent(const Event& event, QPointF centre)
    {
        m_placer.reserve({centre - QPointF(ringRadius, ringRadius), QSizeF(2 * ringRadius, 2 * ringRadius)});
        const QList<QPointF> anchors{centre - QPointF(0, ringRadius), centre + QPointF(0, ringRadius),
                                     centre - QPointF(ringRadius, 0), centre + QPointF(ringRadius, 0)};
        const QString text = plain(event.text);
        if (const auto placed = m_placer.place(sizeOf(text, Kind::Event), anchors, ownerNearest(centre), true)) {
            m_labels.push_back({Kind::Event, nullptr, text, {}, *placed, nullptr, event.tone});
        }
    }

    void addLoads(const Curve& curve)
    {
        for (const Mark& mark : curve.front.best) {
            if (mark.repeats.empty()) {
                continue;
            }
            const auto concurrency = mark.point().figures[Metric::Concurrency];
            const auto rate = mark.point().figures[Metric::RequestRate];
            const QPointF pixel = m_frame.pixelOf(mark);
            if ((concurrency || rate) && m_frame.shows(pixel) && m_labels.size() < mostLoadLabels) {
                add(Kind::Load, curve, plain(concurrency ? exact(*concurrency) : readable(rate.value_or(0)) + "/s"),
                    {pixel});
            }
        }
    }

    std::vector<PlacedLabel> finish() { return std::move(m_labels); }

private:
    int ownerOf(const Curve& curve) const { return static_cast<int>(&curve - m_panel.curves.data()); }

    int ownerNearest(QPointF pixel) const
    {
        std::pair nearest(std::numeric_limits<double>::infinity(), 0);
        for (const Curve& curve : m_panel.curves) {
            for (const QPointF mark : visibleMarks(curve)) {
                nearest = std::min(nearest, {QLineF(mark, pixel).length(), ownerOf(curve)});
            }
        }
        return nearest.second;
    }

    void addWhiskers(const Curve& curve)
    {
        for (const Mark& mark : curve.front.best) {
            if (const auto whisker = m_frame.clipped(
                    {m_frame.pixelOf(mark.x, mark.yRange.low), m_frame.pixelOf(mark.x, mark.yRange.high)});
                whisker && whisker->length() > 4) {
                m_placer.addLine(QPolygonF({whisker->p1(), whisker->p2()}), ownerOf(curve));
            }
        }
    }

    QString nameOf(const Curve& curve, double shareOfWidth) const
    {
        return QFontMetricsF(fontOf(Kind::Name))
            .elidedText(plain(m_names.at(static_cast<std::size_t>(ownerOf(curve)))), Qt::ElideRight,
                        m_frame.area.width() * shareOfWidth);
    }

    QList<QPointF> visibleMarks(const Curve& curve) const
    {
        QList<QPointF> pixels;
        for (const Mark& mark : curve.front.best) {
            if (const QPointF pixel = m_frame.pixelOf(mark); m_frame.shows(pixel)) {
                pixels.push_back(pixel);
            }
        }
        return pixels;
    }

    void add(Kind kind, const Curve& curve, const QString& text, const QList<QPointF>& anchors)
    {
        if (const auto placed = m_placer.place(sizeOf(text, kind), anchors, ownerOf(curve), kind == Kind::Name)) {
            m_labels.push_back({kind, &curve, text, {}, *placed});
        }
    }

    const ChartPanel& m_panel;
    const PlotFrame& m_frame;
    LabelPlacer m_placer;
    std::vector<std::string> m_names;
    std::vector<PlacedLabel> m_labels;
};

} // namespace

QFont fontOf(Kind kind)
{
    return kind == Kind::Load ? chartFont(9)
                              : chartFont(11, kind == Kind::ReadOffHeading ? QFont::Normal : QFont::DemiBold);
}

std::vector<PlacedLabel> placeLabels(const ChartPanel& panel, const PlotFrame& frame, const Annotations& annotations,
                                     const std::vector<BreakBadge>& badges)
{
    // Beyond this, names would hide more than they tell.
    constexpr std::size_t mostNamedCurves = 16;
    Labeller labeller(panel, frame);
    labeller.addBreaks(badges);
    for (const Event& event : panel.events) {
        if (event.y && frame.shows(frame.pixelOf(event.x, *event.y))) {
            labeller.addEvent(event, frame.pixelOf(event.x, *event.y));
        }
    }
    if (annotations.readOffAt) {
        labeller.addReadOff(*annotations.readOffAt);
    }
    if (panel.curves.size() <= mostNamedCurves) {
        for (const Curve& curve : panel.curves) {
            labeller.addName(curve);
        }
    }
    if (annotations.loadLabels) {
        for (const Curve& curve : panel.curves) {
            labeller.addLoads(curve);
        }
    }
    return labeller.finish();
}

} // namespace sweepscope
