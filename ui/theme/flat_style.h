#pragma once

#include <QProxyStyle>

class QPainter;
class QStyleHintReturn;
class QStyleOption;
class QStyleOptionComplex;
class QWidget;

namespace sweepscope {

/// Fusion, the one style that honours a palette on every desktop, with its gradients and bevels replaced by flat shapes
/// in the theme's colours.
class FlatStyle : public QProxyStyle {
public:
    /// Set on the one button of a screen that is drawn in the accent. A dialog's default button is too.
    static constexpr auto accentProperty = "isAccented";

    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override;

private:
    /// Each returns false for what Fusion is to draw.
    static bool drawOwn(PrimitiveElement element, const QStyleOption& option, QPainter& painter, const QWidget* widget);
    bool drawOwn(ControlElement element, const QStyleOption& option, QPainter& painter, const QWidget* widget) const;
};

} // namespace sweepscope
