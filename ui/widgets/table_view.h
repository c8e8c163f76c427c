#pragma once

#include "ui/models/table_model.h"

#include <QTableView>

namespace sweepscope {

/// One of the core's tables, sortable. Its signals give rows by the table's own numbers.
class TableView : public QTableView {
    Q_OBJECT

public:
    explicit TableView(const QString& accessibleName, QWidget* parent = nullptr);

    /// It stays sorted by the column of the same name, if it has one.
    void setTable(Table table);
    void scrollToRow(std::size_t row) { scrollTo(m_model->index(m_model->rowOf(row), 0), PositionAtTop); }

Q_SIGNALS:
    void rowSelected(std::size_t row);
    /// By a click, or Enter.
    void rowPicked(std::size_t row);
    /// By a double click, or Enter.
    void rowActivated(std::size_t row);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    TableModel* m_model;
};

} // namespace sweepscope
