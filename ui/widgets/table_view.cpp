#include "ui/widgets/table_view.h"

#include "ui/widgets/point_table.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace sweepscope {

TableView::TableView(const QString& accessibleName, QWidget* parent) : QTableView(parent), m_model(new TableModel(this))
{
    setAccessibleName(accessibleName);
    QTableView::setModel(m_model);
    styleTable(*this);
    horizontalHeader()->setMaximumSectionSize(560);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& selected) {
        if (!selected.empty()) {
            Q_EMIT rowSelected(m_model->sourceRow(selected.front().top()));
        }
    });
    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex& index) { Q_EMIT rowPicked(m_model->sourceRow(index.row())); });
    connect(this, &QTableView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT rowActivated(m_model->sourceRow(index.row())); });
}

void TableView::setTable(Table table)
{
    const auto headingAt = [this](int column) { return m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole); };
    const QVariant sortedBy = headingAt(horizontalHeader()->sortIndicatorSection());
    m_model->setTable(std::move(table));
    int column = m_model->columnCount() - 1;
    while (column >= 0 && headingAt(column) != sortedBy) {
        --column;
    }
    sortByColumn(column, horizontalHeader()->sortIndicatorOrder());
    resizeColumnsToContents();
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    QTableView::keyPressEvent(event);
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()) {
        Q_EMIT rowPicked(m_model->sourceRow(currentIndex().row()));
    }
}

} // namespace sweepscope
