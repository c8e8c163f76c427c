#pragma once

#include "core/render/plot/chart.h"
#include "ui/theme/theme.h"

#include <QRectF>

class QPainter;

namespace sweepscope {

/// The shapes and words of a panel of bars, for a painter or for SVG to draw.
struct BarLayout {
    struct Bar {
        QRectF box;
        SeriesStyle style;
    };
    struct Words {
        /// Its left end, at half its height.
        QPointF at;
        QString text;
        Tone tone = Tone::Plain;
        bool isStrong = false;
    };
    static constexpr int fontPixels = 12;

    std::vector<Bar> bars;
    std::vector<Words> words;

    /// Each metric has a scale of its own, from zero.
    static BarLayout of(const std::vector<BarPair>& pairs, const QRectF& area);
    void paint(QPainter& painter, const Theme& theme) const;
};

} // namespace sweepscope
