#include "ui/widgets/controls.h"

#include "ui/qt_text.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QTabWidget>
#include <QTimer>

#include <utility>

namespace sweepscope {

QWidget* inRow(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(5);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    return row;
}

void fillWithMetrics(QComboBox& box, const std::set<Metric>& metrics, Metric current)
{
    box.clear();
    std::optional<MetricGroup> group;
    for (const MetricInfo& row : allMetrics()) {
        if (row.metric != current && (row.better == Better::Neither || !metrics.contains(row.metric))) {
            continue;
        }
        if (std::exchange(group, row.group) != row.group && box.count() > 0) {
            box.insertSeparator(box.count());
        }
        box.addItem(plain(row.label), static_cast<int>(row.metric));
        box.setItemData(box.count() - 1, tooltip(labelWithUnit(row.metric) + ": " + meaning(row.metric)),
                        Qt::ToolTipRole);
    }
    box.setCurrentIndex(box.findData(static_cast<int>(current)));
    box.view()->setMinimumWidth(box.view()->sizeHintForColumn(0) + 40);
    const int arrowAndPadding = 36;
    box.setFixedWidth(box.fontMetrics().horizontalAdvance(box.currentText()) + arrowAndPadding);
}

void whenTyped(QLineEdit& field, QObject& receiver, const std::function<void()>& apply)
{
    auto* pause = new QTimer(&field);
    pause->setSingleShot(true);
    pause->setInterval(300);
    QObject::connect(&field, &QLineEdit::textEdited, pause, qOverload<>(&QTimer::start));
    QObject::connect(pause, &QTimer::timeout, &receiver, apply);
    QObject::connect(&field, &QLineEdit::editingFinished, &receiver, apply);
}

void offerTab(QTabWidget& tabs, int index, bool isOffered)
{
    tabs.setTabVisible(index, isOffered);
    tabs.setTabEnabled(index, isOffered);
}

} // namespace sweepscope
