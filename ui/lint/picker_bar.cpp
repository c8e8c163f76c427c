#include "ui/lint/picker_bar.h"

#include <QBoxLayout>

namespace sweepscope {

QComboBox* makePicker(const QString& accessibleName)
{
    auto* picker = new QComboBox;
    picker->setAccessibleName(accessibleName);
    picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    picker->setMinimumContentsLength(10);
    return picker;
}

QPushButton* makeButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    return button;
}

void layOutUnderPicker(QWidget& owner, const QList<QWidget*>& bar, const QList<QWidget*>& body)
{
    auto* row = new QHBoxLayout;
    for (QWidget* widget : bar) {
        row->addWidget(widget, widget == bar.front() ? 1 : 0);
    }
    auto* column = new QVBoxLayout(&owner);
    column->setContentsMargins(4, 4, 4, 4);
    column->setSpacing(4);
    column->addLayout(row);
    for (QWidget* widget : body) {
        column->addWidget(widget, widget == body.back() ? 1 : 0);
    }
}

QMessageBox* tell(QWidget& parent, const QString& text, QMessageBox::StandardButtons buttons)
{
    auto* box = new QMessageBox(buttons == QMessageBox::Ok ? QMessageBox::Warning : QMessageBox::Question, "Sweepscope",
                                text, buttons, &parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
    return box;
}

} // namespace sweepscope
