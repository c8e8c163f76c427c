#pragma once

#include "core/analysis/dataset.h"
#include "ui/inspector/latency_pane.h"
#include "ui/workspace/newest_job.h"
#include "ui/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QTabWidget;
class QTreeWidget;

namespace sweepscope {

class DistributionView;
class RecipePane;

/// Everything about one point: metrics with their origins, latencies, settings, recipe, and its record as
/// the file has it.
class PointView : public QWidget {
    Q_OBJECT
public:
    explicit PointView(Workspace& workspace);

    /// Both must outlive it here; the point may be null.
    void setPoint(const Point* point, const Dataset& dataset);

private:
    void showMetrics(const Point& point);
    void showEvals(const Point& point);
    void showSettings(const Point& point);
    void showRecord();

    const Point* m_point = nullptr;
    QLabel* m_heading;
    LatencyPane* m_latencies;
    QTabWidget* m_tabs;
    QTreeWidget* m_metrics;
    QTreeWidget* m_settings;
    RecipePane* m_recipe;
    QPlainTextEdit* m_record;
    QLabel* m_origin;
    QPushButton* m_run;
    NewestJob m_recordJob;
};

} // namespace sweepscope
