#pragma once

#include "ui/state/explore_state.h"

#include <QTableWidget>

namespace sweepscope {

/// Each front's value at the read-off line, best first within a panel, and the fronts that do not reach it.
class ReadOffTable : public QTableWidget {
    Q_OBJECT
public:
    explicit ReadOffTable(ExploreState& state, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rebuild();
    void addRows(const ChartPanel& panel, double x);

    ExploreState& m_state;
};

} // namespace sweepscope
