#include "ui/widgets/distribution_view.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr double textHeight = 15;

QString nameOf(LatencyKind kind)
{
    return kind == LatencyKind::Ttft ? "TTFT" : "TPOT";
}

} // namespace

DistributionView::DistributionView(LatencyKind kind, QWidget* parent) : QWidget(parent), m_kind(kind)
{
    setAccessibleName(nameOf(kind) + " distribution");
    setFixedHeight(96);
}

void DistributionView::setPoint(const Point* point)
{
    const bool hasOne = point != nullptr && point->distributions.contains(m_kind);
    setVisible(hasOne);
    if (!hasOne) {
        return;
    }
    m_histogram = point->distributions.at(m_kind);
    m_marks.clear();
    for (const auto& [name, statistic] : {std::pair("median", Statistic::P50), std::pair("p99", Statistic::P99)}) {
        if (const auto value = point->figures[latencyMetric(m_kind, statistic)];
            value && m_histogram.range.holds(*value)) {
            m_marks.emplace_back(name, *value);
        }
    }
    setAccessibleDescription(plain(counted(static_cast<std::size_t>(m_histogram.requests()), "request") + " from " +
                                   readable(m_histogram.range.low) + " to " + readable(m_histogram.range.high) +
                                   " ms"));
    setToolTip(accessibleDescription());
    update();
}

void DistributionView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    const QRectF area = QRectF(rect()).adjusted(2, 0, -2, -2);
    const QRectF bars = area.adjusted(0, 2 * textHeight, 0, -textHeight);
    QPainter painter(this);
    painter.setFont(chartFont(11, QFont::DemiBold));
    painter.setPen(theme.text);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignTop, nameOf(m_kind) + " (ms)");
    painter.setFont(chartFont(11));
    painter.setPen(theme.mutedText);
    painter.drawText(area, Qt::AlignRight | Qt::AlignTop,
                     plain(counted(static_cast<std::size_t>(m_histogram.requests()), "request") +
                           (m_histogram.isLogarithmic ? ", log scale" : "")));
    for (const auto& [share, side] :
         {std::pair(0.0, Qt::AlignLeft), std::pair(0.5, Qt::AlignHCenter), std::pair(1.0, Qt::AlignRight)}) {
        painter.drawText(area, static_cast<int>(side | Qt::AlignBottom), plain(readable(m_histogram.valueAt(share))));
    }

    const double tallest = std::max(std::ranges::max(m_histogram.counts), 1.0);
    const double width = bars.width() / static_cast<double>(m_histogram.counts.size());
    double left = bars.left();
    for (const double count : m_histogram.counts) {
        // One slow request among thousands must still show.
        const double height = count > 0 ? std::max(bars.height() * count / tallest, 2.0) : 0;
        painter.fillRect(QRectF(left, bars.bottom() - height, width - 1, height),
                         blended(theme.accent, theme.window, 0.7F));
        left += width;
    }
    painter.setPen(theme.border);
    painter.drawLine(bars.bottomLeft(), bars.bottomRight());
    painter.setPen(theme.text);
    paintMarks(painter, bars);
}

void DistributionView::paintMarks(QPainter& painter, const QRectF& bars) const
{
    double free = bars.left();
    for (const auto& [name, value] : m_marks) {
        const double x = bars.left() + bars.width() * m_histogram.shareAt(value);
        const double width = painter.fontMetrics().horizontalAdvance(name);
        const double left = std::max(bars.left(), std::min(x - width / 2, bars.right() - width));
        painter.drawLine(QLineF(x, bars.top(), x, bars.bottom()));
        if (left >= free) {
            painter.drawText(QRectF(left, bars.top() - textHeight, width + 2, textHeight), name);
            free = left + width + 4;
        }
    }
}

} // namespace sweepscope
