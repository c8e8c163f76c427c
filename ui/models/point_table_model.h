#pragma once

#include "ui/state/explore_state.h"

#include <QAbstractTableModel>

namespace sweepscope {

/// The points of a view, one a row. It sorts on raw values, with what is missing last in either direction.
class PointTableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setView(ExploreViewPtr view);

    const Point* pointAt(int row) const { return m_rows.at(static_cast<std::size_t>(row)); }
    /// Invalid if the point is not listed.
    QModelIndex indexOf(const Point* point) const;
    /// -1 if the rows are not sorted by a column that is shown.
    int sortColumn() const;
    Qt::SortOrder sortOrder() const { return m_sortOrder; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void sortRows();
    /// The status column says how the point stands on the chart.
    std::string textAt(const Point& point, Field field) const;

    ExploreViewPtr m_view;
    PointList m_rows;
    std::vector<Field> m_columns;
    std::optional<Field> m_sortField;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace sweepscope
