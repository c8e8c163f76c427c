#pragma once

#include "ui/tables/rows.h"

#include <QAbstractTableModel>

class QModelIndex;

namespace sweepscope {

/// Some of a table's rows, in some order.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(Rows rows, std::vector<std::size_t> order);
    const Rows& rows() const { return m_rows; }
    /// The table's own number for each row that is listed.
    const std::vector<std::size_t>& order() const { return m_order; }
    /// It is set right, as its first cells are numbers.
    bool isNumeric(std::size_t column) const { return m_isNumeric.at(column); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Rows m_rows;
    std::vector<std::size_t> m_order;
    std::vector<bool> m_isNumeric;
};

} // namespace sweepscope
