#include "ui/theme/flat_style.h"

#include "ui/theme/icons.h"

#include <QCommonStyle>
#include <QGuiApplication>
#include <QPainter>
#include <QPolygonF>
#include <QStyle>
#include <QStyleHintReturn>
#include <QStyleOption>
#include <QStyleOptionButton>
#include <QStyleOptionComplex>
#include <QStyleOptionFrame>
#include <QStyleOptionProgressBar>
#include <QWidget>

namespace sweepscope {
namespace {

void drawCheckBox(const QStyleOption& option, QPainter& painter, const Theme& theme)
{
    const bool isOn = option.state.testFlag(QStyle::State_On);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(option.rect.center() + QPointF(0.5, 0.5));
    painter.setOpacity(option.state.testFlag(QStyle::State_Enabled) ? 1 : 0.4);
    painter.setPen(isOn ? theme.accent : blended(theme.mutedText, theme.surface, 0.7F));
    painter.setBrush(isOn ? theme.accent : theme.surface);
    painter.drawRoundedRect(QRectF(-6, -6, 12, 12), 2.5, 2.5);
    if (isOn) {
        painter.setPen(QPen(Qt::white, 1.6));
        painter.drawPolyline(QPolygonF({{-3, 0}, {-1, 2.4}, {3.2, -2.6}}));
    }
}

void drawPlate(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& outline)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
}

bool isAccented(const QStyleOption& option, const QWidget* widget)
{
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    const bool isDefault = button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton);
    return option.state.testFlag(QStyle::State_Enabled) &&
           (isDefault || (widget != nullptr && widget->property(FlatStyle::accentProperty).toBool()));
}

/// How much darker the pointer makes a button.
float shadeOf(const QStyleOption& option)
{
    if (option.state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On)) {
        return 0.12F;
    }
    return option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled) ? 0.06F : 0;
}

void drawField(const QStyleOption& option, QPainter& painter, const Theme& theme)
{
    drawPlate(painter, option.rect, option.state.testFlag(QStyle::State_Enabled) ? theme.surface : theme.window,
              option.state.testFlag(QStyle::State_HasFocus) ? theme.accent : theme.border);
}

void drawRule(QPainter& painter, const QRect& rect, const QColor& colour, int thickness = 1)
{
    painter.fillRect(rect.adjusted(0, rect.height() - thickness, 0, 0), colour);
}

void drawChevron(QPainter& painter, QPointF centre, const QColor& colour, double degrees = 0)
{
    painter.setPen(colour);
    painter.translate(centre);
    painter.rotate(degrees);
    drawGlyph(painter, Glyph::Down, {-7, -7, 14, 14});
}

} // namespace

bool FlatStyle::drawOwn(PrimitiveElement element, const QStyleOption& option, QPainter& painter, const QWidget* widget)
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    const QPointF centre = QRectF(option.rect).center();
    switch (element) {
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        drawCheckBox(option, painter, theme);
        return true;
    case PE_PanelButtonCommand: {
        const bool isFilled = isAccented(option, widget);
        const QColor outline = isFilled || option.state.testFlags(State_HasFocus | State_KeyboardFocusChange)
                                   ? theme.accent
                                   : theme.border;
        drawPlate(painter, option.rect, blended(theme.text, isFilled ? theme.accent : theme.surface, shadeOf(option)),
                  outline);
        return true;
    }
    case PE_PanelButtonTool: {
        QColor shade = theme.text;
        shade.setAlphaF(shadeOf(option));
        drawPlate(painter, option.rect, shade, Qt::transparent);
        return true;
    }
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(&option);
            frame != nullptr && frame->lineWidth > 0) {
            drawField(option, painter, theme);
        }
        return true;
    case PE_Frame:
        painter.setPen(theme.border);
        painter.drawRect(option.rect.adjusted(0, 0, -1, -1));
        return true;
    case PE_FrameFocusRect:
        if (option.state.testFlag(State_KeyboardFocusChange)) {
            drawPlate(painter, option.rect, Qt::transparent,
                      isAccented(option, widget) ? QColor(Qt::white) : theme.accent);
        }
        return true;
    case PE_IndicatorArrowDown:
        drawChevron(painter, centre, isAccented(option, widget) ? QColor(Qt::white) : theme.mutedText);
        return true;
    case PE_IndicatorBranch:
        if (option.state.testFlag(State_Children)) {
            drawChevron(painter, centre, theme.mutedText, option.state.testFlag(State_Open) ? 0 : -90);
        }
        return true;
    case PE_FrameTabWidget:
    case PE_FrameTabBarBase:
    case PE_FrameStatusBarItem:
    case PE_PanelScrollAreaCorner:
        return true;
    default:
        return false;
    }
}

bool FlatStyle::drawOwn(ControlElement element, const QStyleOption& option, QPainter& painter,
                        const QWidget* widget) const
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    switch (element) {
    case CE_PushButtonLabel: {
        QStyleOptionButton label = *qstyleoption_cast<const QStyleOptionButton*>(&option);
        if (isAccented(option, widget)) {
            label.palette.setColor(QPalette::ButtonText, Qt::white);
        }
        QProxyStyle::drawControl(element, &label, &painter, widget);
        return true;
    }
    case CE_TabBarTabShape:
        if (option.state.testAnyFlags(State_Selected | State_MouseOver)) {
            drawRule(painter, option.rect.adjusted(6, 0, -6, 0),
                     option.state.testFlag(State_Selected) ? theme.accent : theme.border, 2);
        }
        return true;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter.fillRect(option.rect, theme.surface);
        drawRule(painter, option.rect, theme.border);
        return true;
    case CE_MenuBarItem:
        if (option.state.testFlag(State_Selected)) {
            drawPlate(painter, option.rect.adjusted(0, 2, 0, -2), blended(theme.text, theme.window, 0.1F),
                      Qt::transparent);
        }
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): only its text is wanted.
        QCommonStyle::drawControl(element, &option, &painter, widget);
        return true;
    case CE_ProgressBarGroove:
        drawPlate(painter, option.rect, theme.grid, theme.border);
        return true;
    case CE_ProgressBarContents:
        if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(&option);
            bar != nullptr && bar->progress > 0 && bar->maximum > 0) {
            const QColor fill = blended(theme.accent, theme.surface, 0.6F);
            drawPlate(
                painter,
                {bar->rect.topLeft(), QSize(bar->rect.width() * bar->progress / bar->maximum, bar->rect.height())},
                fill, fill);
        }
        return true;
    case CE_MenuBarEmptyArea:
    case CE_Splitter:
        return true;
    default:
        return false;
    }
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    painter->save();
    if (!drawOwn(element, *option, *painter, widget)) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
    painter->restore();
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    painter->save();
    const bool isDrawn = drawOwn(element, *option, *painter, widget);
    painter->restore();
    if (!isDrawn) {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    painter->save();
    if (control == CC_ComboBox) {
        drawField(*option, *painter, theme);
        drawChevron(*painter, QRectF(subControlRect(control, option, SC_ComboBoxArrow, widget)).center(),
                    theme.mutedText);
    } else if (control == CC_SpinBox) {
        drawField(*option, *painter, theme);
    } else if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, option->palette.window());
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(
            blended(theme.mutedText, theme.window, option->state.testFlag(State_MouseOver) ? 0.7F : 0.35F));
        painter->drawRoundedRect(subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2), 3,
                                 3);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
    painter->restore();
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const
{
    const QRect usual = QProxyStyle::subControlRect(control, option, part, widget);
    return control == CC_ComboBox && part == SC_ComboBoxEditField ? usual.adjusted(3, 0, 2, 0) : usual;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    const int controlHeight = option->fontMetrics.height() + 11;
    switch (type) {
    case CT_ItemViewItem:
        return usual + QSize(4, 5);
    case CT_PushButton:
        return {size.width() + 3 * gridUnit, controlHeight};
    case CT_ComboBox:
    case CT_SpinBox:
    case CT_LineEdit:
        return {usual.width() + 4, controlHeight};
    case CT_TabBarTab:
        return {size.width(), controlHeight + 4};
    case CT_MenuBarItem:
        return {usual.width() + 4, controlHeight + 6};
    default:
        return usual;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    // Item views pad their text by this. A number set right must not run into the next column's word.
    if (metric == PM_FocusFrameHMargin && widget != nullptr && widget->inherits("QTableView")) {
        return 6;
    }
    switch (metric) {
    case PM_ScrollBarExtent:
        return 10;
    case PM_TabBarTabHSpace:
        return 3 * gridUnit + 4;
    case PM_HeaderMargin:
        return 7;
    case PM_SplitterWidth:
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return gridUnit;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* answer) const
{
    const bool isOff = hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup ||
                       hint == SH_EtchDisabledText || hint == SH_UnderlineShortcut;
    return isOff ? 0 : QProxyStyle::styleHint(hint, option, widget, answer);
}

} // namespace sweepscope
