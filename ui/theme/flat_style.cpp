#include "ui/theme/flat_style.h"

#include "ui/theme/icons.h"

#include <QPainter>
#include <QStyleOption>

namespace sweepscope {
namespace {

void drawCheckBox(const QStyleOption& option, QPainter& painter, const Theme& theme)
{
    const bool isOn = option.state.testFlag(QStyle::State_On);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(option.rect.center() + QPointF(0.5, 0.5));
    painter.setPen(isOn ? theme.accent : blended(theme.mutedText, theme.surface, 0.7F));
    painter.setBrush(isOn ? theme.accent : theme.surface);
    painter.drawRoundedRect(QRectF(-6, -6, 12, 12), 2.5, 2.5);
    if (isOn) {
        painter.setPen(QPen(Qt::white, 1.6));
        painter.drawPolyline(QPolygonF({{-3, 0}, {-1, 2.4}, {3.2, -2.6}}));
    }
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    const Theme& theme = Theme::of(option->palette);
    painter->save();
    if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck) {
        drawCheckBox(*option, *painter, theme);
    } else if (element == PE_Frame || element == PE_FrameTabWidget) {
        painter->setPen(theme.border);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
    } else if (element != PE_IndicatorDockWidgetResizeHandle) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
    painter->restore();
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    if (element != CE_Splitter) {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const
{
    return QProxyStyle::sizeFromContents(type, option, size, widget) +
           (type == CT_ItemViewItem ? QSize(4, 3) : QSize(0, 0));
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    // Item views pad their text by this. A number set right must not run into the next column's word.
    const bool isTablePadding = metric == PM_FocusFrameHMargin && widget != nullptr && widget->inherits("QTableView");
    return isTablePadding ? 6 : QProxyStyle::pixelMetric(metric, option, widget);
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const
{
    // Docks keep this icon across a change of theme, and the dark theme's grey reads on both.
    return icon == SP_TitleBarCloseButton ? glyphIcon(Glyph::Close, Theme::dark())
                                          : QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace sweepscope
