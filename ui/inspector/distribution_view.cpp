#include "ui/inspector/distribution_view.h"

#include "core/render/plot/series_style.h"
#include "core/support/text.h"
#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QPaintEvent>
#include <QPainter>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr double textHeight = 15;

QString nameOf(LatencyKind kind)
{
    return kind == LatencyKind::Ttft ? "TTFT" : "TPOT";
}

} // namespace

DistributionView::DistributionView(LatencyKind kind) : m_kind(kind)
{
    setAccessibleName(nameOf(kind) + " distribution");
    setFixedHeight(112);
}

bool DistributionView::setRuns(const PointList& runs)
{
    m_layers.clear();
    m_scale = {{HUGE_VAL, 0}, false, {}};
    std::vector<std::string> sentences;
    for (const Point* run : runs) {
        if (const auto found = run->distributions.find(m_kind); found != run->distributions.end()) {
            const Histogram& own = found->second;
            m_layers.push_back({own, run->figures[latencyMetric(m_kind, Statistic::P50)], run != runs.back()});
            m_scale = {{std::min(m_scale.range.low, own.range.low), std::max(m_scale.range.high, own.range.high)},
                       m_scale.isLogarithmic || own.isLogarithmic,
                       {}};
            sentences.push_back(fmt::format("{} from {} to {} ms",
                                            counted(static_cast<std::size_t>(own.requests()), "request"),
                                            readable(own.range.low), readable(own.range.high)));
        }
    }
    setAccessibleDescription(plain(join(sentences, "; ")));
    setToolTip(accessibleDescription());
    setVisible(!m_layers.empty());
    update();
    return !m_layers.empty();
}

std::vector<std::pair<Range, double>> DistributionView::densitiesOf(const Histogram& histogram) const
{
    std::vector<std::pair<Range, double>> bins;
    const auto count = static_cast<double>(histogram.counts.size());
    for (const double requests : histogram.counts) {
        const auto at = static_cast<double>(bins.size());
        const Range shares{m_scale.shareAt(histogram.valueAt(at / count)),
                           m_scale.shareAt(histogram.valueAt((at + 1) / count))};
        bins.emplace_back(shares, requests / std::max(histogram.requests(), 1.0) / std::max(shares.span(), 0.01));
    }
    return bins;
}

void DistributionView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    const QRectF area = QRectF(rect()).adjusted(2, 0, -2, -2);
    const QRectF bars = area.adjusted(0, textHeight + 4, 0, -textHeight);
    QPainter painter(this);
    painter.setFont(chartFont(11, QFont::DemiBold));
    painter.setPen(theme.text);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignTop, nameOf(m_kind) + " (ms)");
    painter.setFont(chartFont(11));
    painter.setPen(theme.mutedText);
    painter.drawText(area, Qt::AlignRight | Qt::AlignTop,
                     m_scale.isLogarithmic ? "line at the median; log scale" : "line at the median");
    for (const auto& [share, side] :
         {std::pair(0.0, Qt::AlignLeft), std::pair(0.5, Qt::AlignHCenter), std::pair(1.0, Qt::AlignRight)}) {
        painter.drawText(area, static_cast<int>(side | Qt::AlignBottom), plain(readable(m_scale.valueAt(share))));
    }
    double tallest = 1e-9;
    for (const Layer& layer : m_layers) {
        for (const auto& [shares, density] : densitiesOf(layer.histogram)) {
            tallest = std::max(tallest, density);
        }
    }
    for (const Layer& layer : m_layers) {
        const QColor colour = theme.colourOf(SeriesStyle{0, 0, layer.isMuted});
        QColor fill = colour;
        fill.setAlphaF(0.6F);
        for (const auto& [shares, density] : densitiesOf(layer.histogram)) {
            // One slow request among thousands must still show.
            const double height = density > 0 ? std::max(bars.height() * density / tallest, 2.0) : 0;
            painter.fillRect(QRectF(bars.left() + bars.width() * shares.low, bars.bottom() - height,
                                    std::max(bars.width() * shares.span() - 1, 1.5), height),
                             fill);
        }
        if (const auto median = layer.median; median && m_scale.range.holds(*median)) {
            const double x = bars.left() + bars.width() * m_scale.shareAt(*median);
            painter.setPen(QPen(blended(colour, theme.text, 0.7F), 1, Qt::DashLine));
            painter.drawLine(QLineF(x, bars.top(), x, bars.bottom()));
        }
    }
    painter.setPen(theme.border);
    painter.drawLine(bars.bottomLeft(), bars.bottomRight());
}

} // namespace sweepscope
