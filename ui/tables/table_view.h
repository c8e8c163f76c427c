#pragma once

#include "ui/tables/column_fit.h"
#include "ui/tables/rows.h"
#include "ui/tables/table_model.h"
#include "ui/workspace/newest_job.h"

#include <QTableView>

#include <functional>
#include <map>
#include <memory>

class QMenu;

namespace sweepscope {

/// Every table of the window. It sorts, searches, selects many rows and copies them, and fits its columns to its width.
/// Rows are given by the table's own numbers.
class TableView : public QTableView {
    Q_OBJECT

public:
    explicit TableView(const QString& accessibleName);

    /// The search, the sort and the choice of columns stay; the selection does not.
    void setRows(Rows rows);
    void setTable(Table table) { setRows(Rows::of(std::make_shared<const Table>(std::move(table)))); }
    /// For a few rows of long text.
    void setWraps() { setWordWrap(true); }

    const QString& search() const { return m_order.search; }
    void setSearch(const QString& search);
    /// "12 of 40", while a search leaves any out or columns are put away.
    QString extent() const;

    const std::vector<std::size_t>& chosenRows() const { return m_chosen; }
    /// Selects them and brings the last into sight, with no signal.
    void chooseRows(std::vector<std::size_t> rows);

    /// Makes the selected rows, or else all that are listed, in the columns on show. It may be called on any thread.
    std::function<Table()> excerpt(std::size_t mostRows = SIZE_MAX) const;
    std::size_t excerptSize() const { return m_chosen.empty() ? m_model->order().size() : m_chosen.size(); }

    void fillCopyMenu(QMenu& menu);
    void fillColumnMenu(QMenu& menu);
    bool isComputing() const { return m_ordering.isRunning() || m_copying.isRunning(); }

Q_SIGNALS:
    /// By the user.
    void selectionEdited();
    /// The same, where it is now that row alone.
    void rowSelected(std::size_t row);
    /// By a click, or Enter.
    void rowPicked(std::size_t row);
    /// By a double click, or Enter.
    void rowActivated(std::size_t row);
    void extentChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    std::size_t sourceRow(int row) const { return m_model->order().at(static_cast<std::size_t>(row)); }
    void reorder();
    void list(std::vector<std::size_t> order);
    void showChosen();
    void takeSelection();
    void measureColumns();
    void layOutColumns();
    void copy(std::string (*spell)(const Table&));

    TableModel* m_model;
    /// The model has them once they are in order.
    Rows m_rows;
    RowOrder m_order;
    std::vector<std::size_t> m_chosen;
    std::vector<ColumnNeeds> m_needs;
    /// By heading.
    std::map<std::string, bool> m_wantedColumns;
    bool m_isShowingChosen = false;
    NewestJob m_ordering;
    NewestJob m_copying;
};

} // namespace sweepscope
