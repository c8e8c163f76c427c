#include "ui/chart/bar_layout.h"

#include "ui/qt_text.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>

namespace sweepscope {

BarLayout BarLayout::of(const std::vector<BarPair>& pairs, const QRectF& area)
{
    const QFontMetricsF metrics(chartFont(fontPixels, QFont::DemiBold));
    double labels = 0;
    double values = 0;
    double changes = 0;
    const auto valueOf = [](double value, const char* side) { return plain(readable(value)) + "  " + side; };
    for (const BarPair& pair : pairs) {
        labels = std::max(labels, std::min(metrics.horizontalAdvance(plain(pair.label)), 0.32 * area.width()));
        values = std::max(values, metrics.horizontalAdvance(valueOf(std::max(pair.base, pair.candidate), "candidate")));
        changes = std::max(changes, metrics.horizontalAdvance(plain(pair.change.text)));
    }
    const double left = area.left() + labels + gridUnit;
    const double longest = std::max(area.right() - left - values - changes - 2 * gridUnit, 10.0);
    const double stride = std::min(area.height() / static_cast<double>(std::max<std::size_t>(pairs.size(), 1)), 72.0);
    const double thickness = std::clamp(0.32 * stride, 11.0, 20.0);
    BarLayout layout;
    double middle = area.center().y() - stride * (static_cast<double>(pairs.size()) - 1) / 2;
    for (const BarPair& pair : pairs) {
        layout.words.push_back(
            {{area.left(), middle}, metrics.elidedText(plain(pair.label), Qt::ElideRight, labels + 1)});
        for (const bool isBase : {true, false}) {
            const double value = isBase ? pair.base : pair.candidate;
            const QRectF box(left, isBase ? middle - thickness - 1 : middle + 1,
                             longest * value / std::max({pair.base, pair.candidate, 1e-300}), thickness);
            layout.bars.push_back({box, {0, 0, isBase}});
            layout.words.push_back(
                {{box.right() + 6, box.center().y()}, valueOf(value, isBase ? "base" : "candidate")});
        }
        layout.words.push_back({{area.right() - changes, middle}, plain(pair.change.text), pair.change.tone, true});
        middle += stride;
    }
    return layout;
}

void BarLayout::paint(QPainter& painter, const Theme& theme) const
{
    painter.setPen(Qt::NoPen);
    for (const Bar& bar : bars) {
        painter.setBrush(theme.colourOf(bar.style));
        painter.drawRoundedRect(bar.box, 2, 2);
    }
    for (const Words& each : words) {
        painter.setFont(chartFont(fontPixels, each.isStrong ? QFont::DemiBold : QFont::Normal));
        painter.setPen(theme.colourOf(each.tone));
        painter.drawText(each.at + QPointF(0, 0.36 * fontPixels), each.text);
    }
}

} // namespace sweepscope
