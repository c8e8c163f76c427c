#include "ui/chart/panel_drawing.h"

#include "ui/chart/axes_layer.h"
#include "ui/chart/event_marks.h"
#include "ui/chart/markers.h"
#include "ui/chart/text_block.h"
#include "ui/qt_text.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QPolygonF>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr double padding = 12;
/// Kept free beside the title for the window's buttons.
constexpr double buttonRoom = 44;
constexpr double axisTitleHeight = 16;
constexpr int textPixels = 11;
constexpr double pointerReach = 9;

TextBlock titleBlock(const ChartPanel& panel, double width, const Theme& theme)
{
    TextBlock block(chartFont(13, QFont::DemiBold), width - 2 * padding - buttonRoom);
    block.addParagraph(plain(panel.words.title.empty() ? title(panel.key) : panel.words.title), theme.text);
    return block;
}

QString axisTitle(const std::string& own, Metric metric, const AxisView& axis)
{
    return plain((own.empty() ? labelWithUnit(metric) : own) + (axis.log ? ", log" : ""));
}

} // namespace

PanelBands PanelBands::neededBy(const ChartPanel& panel, double width, bool hasChips)
{
    const Theme& anyTheme = Theme::light();
    const double chips = panel.caveats.empty() ? 0 : QFontMetricsF(textFont(TextSize::Small)).height() + 9;
    return {titleBlock(panel, width, anyTheme).height(),
            hasChips ? chips : caveatBlock(panel.caveats, textPixels, width - 2 * padding, anyTheme).height(),
            hasChips};
}

void PanelBands::growTo(const PanelBands& other)
{
    title = std::max(title, other.title);
    caveats = std::max(caveats, other.caveats);
    hasChips = hasChips || other.hasChips;
}

PanelDrawing::PanelDrawing(const ChartPanel& panel, const Viewport& view, const QRectF& bounds, PanelBands bands,
                           const Annotations& annotations)
    : m_panel(panel),
      m_bounds(bounds),
      m_content(bounds.adjusted(padding, padding - 2, -padding, 4 - padding)),
      m_bands(bands),
      m_readOffAt(annotations.readOffAt)
{
    QRectF area = m_content.adjusted(0, bands.title + axisTitleHeight + 8, -8,
                                     -(bands.caveats + axisTitleHeight + xLabelsHeight));
    area.setHeight(std::max(area.height(), 20.0));
    area.setLeft(area.left() + yLabelsWidth(view.y, area.height()));
    area.setWidth(std::max(area.width(), 20.0));
    m_frame = {area.toRect(), view};
    m_badges = placeBadges(panel, m_frame);
    m_doubts = placeDoubts(panel, m_frame);
    m_labels = placeLabels(panel, m_frame, annotations, m_badges);
}

QRectF PanelDrawing::caveatArea() const
{
    return {m_content.left(), m_content.bottom() - m_bands.caveats, m_content.width(), m_bands.caveats};
}

std::optional<double> PanelDrawing::readOffPixel() const
{
    if (!m_readOffAt || m_panel.curves.empty()) {
        return std::nullopt;
    }
    const double x = m_frame.pixelOf(*m_readOffAt, 1).x();
    return m_frame.shows({x, m_frame.area.top()}) ? std::optional(x) : std::nullopt;
}

std::optional<MarkHit> PanelDrawing::markAt(QPointF pixel) const
{
    std::optional<MarkHit> nearest;
    double reach = pointerReach * pointerReach;
    // Fronts come last and win ties, as they are drawn on top.
    for (const bool onFront : {false, true}) {
        for (const Curve& curve : m_panel.curves) {
            for (const Mark& mark : onFront ? curve.front.best : curve.front.dominated) {
                const QPointF centre = m_frame.pixelOf(mark);
                const double distance = QPointF::dotProduct(centre - pixel, centre - pixel);
                if (distance <= reach && m_frame.shows(centre)) {
                    reach = distance;
                    nearest = MarkHit{&curve, &mark, onFront};
                }
            }
        }
    }
    return nearest;
}

const Mark* PanelDrawing::breakAt(QPointF pixel) const
{
    for (const BreakBadge& badge : m_badges) {
        if (QLineF(badge.centre, pixel).length() <= BreakBadge::radius + 1) {
            return badge.mark;
        }
    }
    for (const PlacedLabel& label : m_labels) {
        if (label.placement.box.contains(pixel)) {
            return label.mark;
        }
    }
    return nullptr;
}

const Finding* PanelDrawing::doubtAt(QPointF pixel) const
{
    const auto found = std::ranges::find_if(m_doubts, [pixel](const DoubtBadge& badge) {
        return QLineF(badge.centre, pixel).length() <= DoubtBadge::radius;
    });
    return found == m_doubts.end() ? nullptr : found->finding;
}

void PanelDrawing::paint(QPainter& painter, const Theme& theme) const
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.border, 1));
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(m_bounds.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    paintText(painter, theme);
    if (!m_panel.curves.empty()) {
        paintAxes(painter, m_bounds, m_frame, theme);
        paintRules(painter, m_panel, m_frame, theme);
        for (const Curve& curve : m_panel.curves) {
            paintMarks(painter, curve, false, theme);
        }
        for (const Curve& curve : m_panel.curves) {
            painter.setPen(frontPen(curve.entry.style, theme));
            for (const QPolygonF& piece : frontLine(curve.front, m_frame)) {
                painter.drawPolyline(piece);
            }
            paintMarks(painter, curve, true, theme);
        }
        paintDoubts(painter, m_doubts, theme);
        paintRings(painter, m_panel, m_frame, theme);
        paintReadOffLine(painter, theme);
        paintLabels(painter, theme);
        for (const BreakBadge& badge : m_badges) {
            paintBadge(painter, badge, theme);
        }
    }
    painter.restore();
}

void PanelDrawing::paintText(QPainter& painter, const Theme& theme) const
{
    titleBlock(m_panel, m_bounds.width(), theme).paint(painter, m_content.topLeft());
    if (!m_bands.hasChips) {
        caveatBlock(m_panel.caveats, textPixels, caveatArea().width(), theme).paint(painter, caveatArea().topLeft());
    }
    if (!m_panel.bars.empty()) {
        bars().paint(painter, theme);
        return;
    }

    painter.setPen(theme.mutedText);
    const auto drawLine = [&](const QString& text, double centre, double top) {
        QFont font = chartFont(textPixels);
        while (font.pixelSize() > 7 && QFontMetricsF(font).horizontalAdvance(text) > m_content.width()) {
            font.setPixelSize(font.pixelSize() - 1);
        }
        const double width = QFontMetricsF(font).horizontalAdvance(text);
        painter.setFont(font);
        painter.drawText(QPointF(std::max(m_content.left(), std::min(centre - width / 2, m_content.right() - width)),
                                 top + textPixels),
                         text);
    };
    const QRectF& area = m_frame.area;
    if (m_panel.curves.empty()) {
        drawLine(m_panel.words.nothing.empty() ? "No completed run has both axes" : plain(m_panel.words.nothing),
                 m_content.center().x(), area.center().y());
        return;
    }
    drawLine(yTitle(), m_content.left(), m_content.top() + m_bands.title);
    drawLine(xTitle(), area.center().x(), area.bottom() + xLabelsHeight);
    if (QFontMetricsF(chartFont(textPixels)).horizontalAdvance(yTitle() + "  " + betterCorner()) < m_content.width()) {
        drawLine(betterCorner(), m_content.right(), m_content.top() + m_bands.title);
    }
}

BarLayout PanelDrawing::bars() const
{
    return BarLayout::of(m_panel.bars, m_content.adjusted(0, m_bands.title + 4, 0, -m_bands.caveats));
}

QString PanelDrawing::yTitle() const
{
    return "↑ " + axisTitle(m_panel.words.y, m_panel.axes.y, m_frame.view.y);
}

QString PanelDrawing::xTitle() const
{
    return axisTitle(m_panel.words.x, m_panel.axes.x, m_frame.view.x) +
           (m_frame.view == m_panel.fitted ? " →" : " → · zoomed");
}

QString PanelDrawing::betterCorner() const
{
    constexpr std::array arrows{"↙", "↘", "↖", "↗"};
    const auto rises = [](Metric metric) { return info(metric).better == Better::Higher ? 1U : 0U; };
    return m_panel.words.y.empty() && !isLoad(m_panel.axes.x)
               ? QString("better ") + arrows.at(rises(m_panel.axes.x) + 2 * rises(m_panel.axes.y))
               : QString();
}

void PanelDrawing::paintMarks(QPainter& painter, const Curve& curve, bool onFront, const Theme& theme) const
{
    // Opaque, as thousands of translucent marks would add up to the strength of a front.
    const QColor colour = blended(theme.colourOf(curve.entry.style), theme.surface, onFront ? 1 : 0.36F);
    painter.setPen(QPen(colour, 1));
    QList<QPointF> centres;
    for (const Mark& mark : onFront ? curve.front.best : curve.front.dominated) {
        if (const QPointF centre = m_frame.pixelOf(mark); curve.hasMarkers && m_frame.shows(centre)) {
            centres.push_back(centre);
        }
        if (mark.xRange.span() == 0 && mark.yRange.span() == 0) {
            continue;
        }
        for (const QLineF& range :
             {QLineF(m_frame.pixelOf(mark.xRange.low, mark.y), m_frame.pixelOf(mark.xRange.high, mark.y)),
              QLineF(m_frame.pixelOf(mark.x, mark.yRange.low), m_frame.pixelOf(mark.x, mark.yRange.high))}) {
            if (const auto whisker = m_frame.clipped(range)) {
                painter.drawLine(*whisker);
            }
        }
    }
    painter.setPen(onFront ? QPen(theme.surface, 0.7) : QPen(Qt::NoPen));
    painter.setBrush(colour);
    const double radius = m_frame.area.width() < 450 ? 2.9 : 3.6;
    drawMarkers(painter, centres, curve.entry.style, onFront ? radius : 0.72 * radius);
}

void PanelDrawing::paintReadOffLine(QPainter& painter, const Theme& theme) const
{
    const auto x = readOffPixel();
    if (!x) {
        return;
    }
    painter.setPen(QPen(theme.text, 1, Qt::DashLine));
    painter.drawLine(QPointF(*x, m_frame.area.top()), QPointF(*x, m_frame.area.bottom()));

    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.text);
    const QPointF grip(*x, m_frame.area.top());
    painter.drawPolygon(QPolygonF({grip + QPointF(-4, -6), grip + QPointF(4, -6), grip}));

    const double at = m_readOffAt.value_or(0);
    painter.setBrush(theme.surface);
    for (const auto& [curve, y, isInWideGap] : readOffAll(m_panel, at)) {
        if (y && m_frame.shows(m_frame.pixelOf(at, *y))) {
            painter.setPen(QPen(theme.colourOf(curve->entry.style), 1.5));
            const QPointF centre = m_frame.pixelOf(at, *y);
            painter.drawEllipse(centre, 3, 3);
            if (isInWideGap) {
                painter.setPen(QPen(painter.pen().color(), 1, Qt::DotLine));
                painter.setBrush(Qt::NoBrush);
                painter.drawEllipse(centre, 7, 7);
                painter.setBrush(theme.surface);
            }
        }
    }
}

void PanelDrawing::paintLabels(QPainter& painter, const Theme& theme) const
{
    QColor backing = theme.surface;
    backing.setAlphaF(0.85F);
    for (const PlacedLabel& label : m_labels) {
        QColor colour = label.curve ? theme.colourOf(label.curve->entry.style) : theme.mutedText;
        colour = label.kind == PlacedLabel::Kind::Break ? theme.error : colour;
        colour = label.kind == PlacedLabel::Kind::Event ? theme.colourOf(label.tone) : colour;
        const auto& [box, leaderFrom] = label.placement;
        if (leaderFrom) {
            painter.setPen(QPen(colour, 0.7));
            painter.drawLine(*leaderFrom, leaderEnd(box, *leaderFrom));
        }
        const bool isBreak = label.kind == PlacedLabel::Kind::Break;
        painter.fillRect(box, isBreak ? blended(colour, theme.surface, 0.16F) : backing);
        painter.setFont(fontOf(label.kind));
        painter.setPen(blended(colour, theme.text, 0.85F));
        const QRectF line = box.adjusted(2, 0, -2, 0);
        painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, label.text);
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, label.value);
    }
}

} // namespace sweepscope
