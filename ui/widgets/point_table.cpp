#include "ui/widgets/point_table.h"

#include <QHeaderView>

namespace sweepscope {

void styleTable(QTableView& table)
{
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.setAlternatingRowColors(true);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setTabKeyNavigation(false);
    table.setFrameShape(QFrame::NoFrame);
    table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.verticalHeader()->hide();
    table.verticalHeader()->setMinimumSectionSize(1);
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 5);
    table.horizontalHeader()->setHighlightSections(false);
    table.horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
}

PointTable::PointTable(ExploreState& state, QWidget* parent)
    : QTableView(parent), m_state(state), m_model(new PointTableModel(this))
{
    setAccessibleName("Points");
    QTableView::setModel(m_model);
    styleTable(*this);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setResizeContentsPrecision(120);
    setSortingEnabled(true);

    connect(&state, &ExploreState::viewChanged, this, &PointTable::showView);
    connect(&state, &ExploreState::selectionChanged, this, &PointTable::showSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& selected) {
        if (!selected.empty()) {
            m_state.select(m_model->pointAt(selected.front().top()));
        }
    });
}

void PointTable::showView()
{
    m_model->setView(m_state.view());
    horizontalHeader()->setSortIndicator(m_model->sortColumn(), m_model->sortOrder());
    resizeColumnsToContents();
    showSelection();
}

void PointTable::showSelection()
{
    const QModelIndex index = m_model->indexOf(m_state.selected());
    if (!index.isValid()) {
        clearSelection();
    } else if (!selectionModel()->isSelected(index)) {
        selectRow(index.row());
    }
}

} // namespace sweepscope
