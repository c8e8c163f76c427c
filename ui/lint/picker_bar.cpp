#include "ui/lint/picker_bar.h"

#include <QBoxLayout>
#include <QHBoxLayout>
#include <QVBoxLayout>
#include <QWidget>

namespace sweepscope {

void layOutUnderPicker(QWidget& owner, const QList<QWidget*>& bar, const QList<QWidget*>& body)
{
    auto* row = new QHBoxLayout;
    for (QWidget* widget : bar) {
        row->addWidget(widget, widget == bar.front() ? 1 : 0);
    }
    auto* column = new QVBoxLayout(&owner);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(4);
    column->addLayout(row);
    for (QWidget* widget : body) {
        column->addWidget(widget, widget == body.back() ? 1 : 0);
    }
}

} // namespace sweepscope
