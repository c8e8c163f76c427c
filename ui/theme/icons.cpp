#include "ui/theme/icons.h"

#include "ui/chart/markers.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmap>
#include <QPolygonF>
#include <QSvgRenderer>

namespace sweepscope {
namespace {

/// Drawn for plain and for dense screens.
template <class Draw>
QIcon drawnIcon(QSize size, Draw draw)
{
    QIcon icon;
    for (const int ratio : {1, 2}) {
        QPixmap pixmap(size * ratio);
        pixmap.setDevicePixelRatio(ratio);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        painter.setRenderHint(QPainter::Antialiasing);
        draw(painter);
        painter.end();
        icon.addPixmap(pixmap);
        icon.addPixmap(pixmap, QIcon::Selected);
    }
    return icon;
}

/// On a grid of 16 by 16.
struct Strokes {
    QList<QList<QPointF>> lines;
    QList<QRectF> frames = {};
    QList<QRectF> rings = {};
};

Strokes strokesOf(Glyph glyph)
{
    switch (glyph) {
    case Glyph::Enlarge:
        return {{{{9.5, 6.5}, {13, 3}},
                 {{9.5, 3}, {13, 3}, {13, 6.5}},
                 {{6.5, 9.5}, {3, 13}},
                 {{3, 9.5}, {3, 13}, {6.5, 13}}}};
    case Glyph::Shrink:
        return {{{{9.5, 6.5}, {13, 3}},
                 {{9.5, 3}, {9.5, 6.5}, {13, 6.5}},
                 {{6.5, 9.5}, {3, 13}},
                 {{3, 9.5}, {6.5, 9.5}, {6.5, 13}}}};
    case Glyph::Fit:
        return {{{{10, 10}, {13.5, 13.5}}, {{5, 7}, {9, 7}}}, {}, {{3, 3, 8, 8}}};
    case Glyph::Close:
        return {{{{4, 4}, {12, 12}}, {{4, 12}, {12, 4}}}};
    case Glyph::Add:
        return {{{{8, 3.5}, {8, 12.5}}, {{3.5, 8}, {12.5, 8}}}};
    case Glyph::Back:
        return {{{{7.5, 3.5}, {3, 8}, {7.5, 12.5}}, {{3, 8}, {13, 8}}}};
    case Glyph::Forward:
        return {{{{8.5, 3.5}, {13, 8}, {8.5, 12.5}}, {{3, 8}, {13, 8}}}};
    case Glyph::Down:
        return {{{{4.5, 6.5}, {8, 10}, {11.5, 6.5}}}};

    case Glyph::Compare:
        return {{{{2.5, 5}, {13.5, 5}},
                 {{10.5, 2}, {13.5, 5}, {10.5, 8}},
                 {{2.5, 11}, {13.5, 11}},
                 {{5.5, 8}, {2.5, 11}, {5.5, 14}}}};
    case Glyph::Columns:
        return {{{{6.2, 3}, {6.2, 13}}, {{9.8, 3}, {9.8, 13}}}, {{2.5, 3, 11, 10}}};
    case Glyph::Copy:
        return {{{{2.5, 10.5}, {2.5, 2.5}, {10.5, 2.5}}}, {{5.5, 5.5, 8, 8}}};
    case Glyph::Search:
        return {{{{10, 10}, {13.5, 13.5}}}, {}, {{3, 3, 8, 8}}};
    case Glyph::Overview:
        return {{}, {{2, 2, 5, 6.5}, {9, 2, 5, 3.5}, {2, 10.5, 5, 3.5}, {9, 7.5, 5, 6.5}}};
    case Glyph::Explore:
        return {{{{2, 2}, {2, 14}, {14, 14}}, {{5, 3.5}, {9, 5}, {12, 8}, {13.2, 11}}}, {}, {{5.4, 9, 1.6, 1.6}}};
    case Glyph::History:
        return {{{{8, 4.5}, {8, 8}, {10.5, 9.5}}}, {}, {{2, 2, 12, 12}}};
    case Glyph::Lint:
        return {{{{8, 1.8}, {13.2, 3.8}, {13, 9}, {11, 12.2}, {8, 14.2}, {5, 12.2}, {3, 9}, {2.8, 3.8}, {8, 1.8}},
                 {{5.6, 7.8}, {7.4, 9.6}, {10.4, 6.2}}}};
    case Glyph::Runs:
        return {{{{4.5, 2.5}, {13, 8}, {4.5, 13.5}, {4.5, 2.5}}}};
    }
    return {};
}

/// Paints on demand, and so at any size and in the theme of the moment.
class GlyphEngine final : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : m_glyph(glyph) {}

    QIconEngine* clone() const override { return new GlyphEngine(m_glyph); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const Theme& theme = Theme::of(QGuiApplication::palette());
        painter->setPen(blended(theme.mutedText, theme.window, mode == QIcon::Disabled ? 0.35F : 1));
        drawGlyph(*painter, m_glyph, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap drawn(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        paint(&painter, drawn.rect(), mode, state);
        return drawn;
    }

private:
    Glyph m_glyph;
};

} // namespace

void drawGlyph(QPainter& painter, Glyph glyph, const QRectF& box)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(box.topLeft());
    painter.scale(box.width() / 16, box.height() / 16);
    painter.setPen(QPen(painter.pen().color(), 1.25, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::NoBrush);
    const Strokes strokes = strokesOf(glyph);
    for (const QList<QPointF>& line : strokes.lines) {
        painter.drawPolyline(QPolygonF(line));
    }
    for (const QRectF& frame : strokes.frames) {
        painter.drawRoundedRect(frame, 1.2, 1.2);
    }
    for (const QRectF& ring : strokes.rings) {
        painter.drawEllipse(ring);
    }
    painter.restore();
}

QIcon glyphIcon(Glyph glyph)
{
    return QIcon(new GlyphEngine(glyph));
}

QIcon dotIcon(const QColor& colour)
{
    return drawnIcon({16, 16}, [&](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(8, 8), 4.5, 4.5);
    });
}

QIcon swatchIcon(SeriesStyle style, const Theme& theme)
{
    return drawnIcon(swatchSize, [&](QPainter& painter) { drawSwatch(painter, QRectF({}, swatchSize), style, theme); });
}

QIcon programIcon()
{
    // QIcon reads SVG only with a plug-in, which distributions package apart.
    constexpr QSize size(128, 128);
    return drawnIcon(size, [size](QPainter& painter) {
        QSvgRenderer(QStringLiteral(":/icons/sweepscope.svg")).render(&painter, QRectF({}, size));
    });
}

} // namespace sweepscope
