#include "ui/inspector/timeline_view.h"

#include "core/render/plot/series_style.h"
#include "core/support/text.h"
#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QPaintEvent>
#include <QPainter>
#include <QTransform>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

/// Of a long run, the slowest of every few requests.
QPolygonF dotsOf(const std::vector<RequestTimes>& requests)
{
    constexpr std::size_t mostDots = 3000;
    const std::size_t few = 1 + requests.size() / mostDots;
    QPolygonF dots;
    double first = HUGE_VAL;
    std::size_t seen = 0;
    for (const RequestTimes& request : requests) {
        if (!std::isfinite(request.start) || !std::isfinite(request.ttft)) {
            continue;
        }
        first = std::min(first, request.start);
        if (seen++ % few == 0) {
            dots << QPointF(request.start, request.ttft);
        } else if (request.ttft > dots.back().y()) {
            dots.back() = {request.start, request.ttft};
        }
    }
    return dots.translated(-first, 0);
}

} // namespace

TimelineView::TimelineView()
{
    setAccessibleName("Requests over time");
    setFixedHeight(150);
}

bool TimelineView::setRuns(const PointList& runs)
{
    m_layers.clear();
    m_greatest = {1e-3, 1e-3};
    for (const Point* run : runs) {
        if (const QPolygonF dots = run->recording ? dotsOf(run->recording->requests) : QPolygonF(); !dots.empty()) {
            const QPointF corner = dots.boundingRect().bottomRight();
            m_greatest = {std::max(m_greatest.x(), corner.x()), std::max(m_greatest.y(), corner.y())};
            m_layers.emplace_back(dots, run != runs.back());
        }
    }
    setAccessibleDescription(
        plain(fmt::format("{}, sent over {} s, with a TTFT of up to {} ms", counted(m_layers.size(), "run"),
                          readable(m_greatest.x()), readable(m_greatest.y()))));
    setVisible(!m_layers.empty());
    update();
    return !m_layers.empty();
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    const QRectF area = QRectF(rect()).adjusted(2, 0, -2, -2);
    const QRectF plot = area.adjusted(2, 21, -2, -17);
    QPainter painter(this);
    painter.setFont(chartFont(11, QFont::DemiBold));
    painter.setPen(theme.text);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignTop, "TTFT of each request");
    painter.setFont(chartFont(11));
    painter.setPen(theme.mutedText);
    painter.drawText(area, Qt::AlignRight | Qt::AlignTop, plain("0 to " + readable(m_greatest.y()) + " ms"));
    painter.drawText(area, Qt::AlignLeft | Qt::AlignBottom, "sent at 0 s");
    painter.drawText(area, Qt::AlignRight | Qt::AlignBottom, plain(readable(m_greatest.x()) + " s"));
    painter.setPen(theme.border);
    painter.drawLine(plot.bottomLeft(), plot.bottomRight());
    painter.setRenderHint(QPainter::Antialiasing);
    const QTransform toPixels(plot.width() / m_greatest.x(), 0, 0, -plot.height() / m_greatest.y(), plot.left(),
                              plot.bottom());
    for (const auto& [dots, isMuted] : m_layers) {
        painter.setPen(QPen(theme.colourOf(SeriesStyle{0, 0, isMuted}), 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoints(toPixels.map(dots));
    }
}

} // namespace sweepscope
