#pragma once

#include "ui/inspector/latency_pane.h"
#include "ui/tables/table_view.h"
#include "ui/widgets/code_view.h"
#include "ui/workspace/page.h"

#include <QWidget>

class QLabel;
class QTabWidget;

namespace sweepscope {

/// Two configurations side by side: their metrics, what is recorded differently, their latencies and their recipes.
class PairView : public QWidget {
    Q_OBJECT

public:
    PairView();

    /// It has two sides.
    void setPair(const Inspected& inspected);

private:
    QLabel* m_heading;
    QTabWidget* m_tabs;
    TableView* m_metrics;
    TableView* m_differences;
    LatencyPane* m_latencies;
    CodeView* m_recipes;
};

} // namespace sweepscope
