#pragma once

#include "core/model/metric.h"

#include <QDoubleSpinBox>

#include <functional>
#include <set>

class QComboBox;
class QLineEdit;
class QTabWidget;

// What the bars above the pages share.
namespace sweepscope {

/// One widget, so that a wrapping bar keeps these together.
QWidget* inRow(std::initializer_list<QWidget*> widgets);

/// Offers the current metric, and those of the others that can be better or worse.
void fillWithMetrics(QComboBox& box, const std::set<Metric>& metrics, Metric current);

/// Calls `apply` on Enter, and once typing pauses: a click on a tab or a chart does not take the focus, and the field
/// would go on showing what is not in force.
void whenTyped(QLineEdit& field, QObject& receiver, const std::function<void()>& apply);

/// In place of setTabVisible, which leaves a hidden tab within reach of Ctrl+Tab.
void offerTab(QTabWidget& tabs, int index, bool isOffered);

/// Shows only the digits that a value has.
class ExactSpinBox : public QDoubleSpinBox {
public:
    QString textFromValue(double value) const override { return QString::number(value, 'g', 10); }
    QSize sizeHint() const override
    {
        return {fontMetrics().horizontalAdvance("0000000") + 26, QDoubleSpinBox::sizeHint().height()};
    }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

} // namespace sweepscope
