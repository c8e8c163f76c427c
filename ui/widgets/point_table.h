#pragma once

#include "ui/models/point_table_model.h"

#include <QTableView>

namespace sweepscope {

/// The sortable list of points, which shares the chart's selection.
class PointTable : public QTableView {
    Q_OBJECT
public:
    explicit PointTable(ExploreState& state, QWidget* parent = nullptr);

private:
    void showView();
    void showSelection();

    ExploreState& m_state;
    PointTableModel* m_model;
};

/// The look that the window's tables share.
void styleTable(QTableView& table);

} // namespace sweepscope
