#pragma once

#include "ui/workspace/explore_state.h"

#include <QWidget>

#include <set>

class QComboBox;
class QLabel;
class QLineEdit;
class QVBoxLayout;

namespace sweepscope {

/// A row for each numeric limit. One whose value is empty limits nothing.
class LimitPanel : public QWidget {
    Q_OBJECT

public:
    explicit LimitPanel(ExploreState& state, QWidget* parent = nullptr);

private:
    struct Row {
        QWidget* widget;
        QComboBox* metric;
        QComboBox* relation;
        QLineEdit* value;
    };

    void addRow(Metric metric);
    /// With the relation that keeps its better values.
    void showMetric(const Row& row, Metric metric) const;
    void showView();
    Outcome<std::vector<Limit>> typedLimits() const;
    void apply();

    ExploreState& m_state;
    std::vector<Row> m_rows;
    /// The limits that the rows stand for, and the metrics that they offer.
    std::vector<Limit> m_shown;
    std::set<Metric> m_metrics;
    QVBoxLayout* m_rowLayout;
    QLabel* m_fault;
};

} // namespace sweepscope
