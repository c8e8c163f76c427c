#pragma once

#include "core/model/metric.h"
#include "ui/theme/icons.h"

#include <QDoubleSpinBox>
#include <QLabel>

#include <functional>
#include <set>

class QAbstractButton;
class QComboBox;
class QLineEdit;
class QMenu;
class QObject;
class QPushButton;
class QSettings;
class QSplitter;
class QTabWidget;
class QToolButton;
class QWidget;

// The small parts that pages and dialogs are made of.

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

/// A list whose long entries do not widen the page.
QComboBox* makePicker(const QString& accessibleName);
QPushButton* makeButton(const QString& text);
QToolButton* makeIconButton(Glyph glyph, const QString& name);
/// It shows rich text.
QLabel* makeWrappingLabel(const QString& accessibleName);
/// The small heading of a part.
QLabel* makeCaption(const QString& text);
/// Large and bold, with a space after it.
QString asHeadline(const QString& richText);
QString inColour(const QString& richText, const QColor& colour);

QLineEdit* makeSearchField(const QString& accessibleName);
/// Whether it has every word of the search, in any case.
bool matchesSearch(const QString& text, const QString& search);

/// Gives it the sizes that the user last dragged it to.
void remember(QSplitter& splitter, QSettings& settings, const QString& key);

/// A click opens a menu under the button, which is filled anew each time.
void attachMenu(QAbstractButton& button, const std::function<void(QMenu&)>& fill);

/// Shows only the digits that a value has.
class ExactSpinBox : public QDoubleSpinBox {
public:
    ExactSpinBox() { setButtonSymbols(NoButtons); }

    QString textFromValue(double value) const override { return QString::number(value, 'g', 10); }
    QSize sizeHint() const override
    {
        return {fontMetrics().horizontalAdvance("0000000") + 26, QDoubleSpinBox::sizeHint().height()};
    }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

} // namespace sweepscope
