#pragma once

#include "ui/state/explore_state.h"
#include "ui/state/newest_job.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QTabWidget;
class QTreeWidget;

namespace sweepscope {

class DistributionView;
class RecipePane;

/// Everything about the selected point: metrics with their origins, distributions, settings, recipe, and its record as
/// the file has it.
class Inspector : public QWidget {
    Q_OBJECT
public:
    explicit Inspector(ExploreState& state, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {290, 400}; }

private:
    void showSelection();
    void showMetrics(const Point& point);
    void showEvals(const Point& point);
    void showSettings(const Point& point);
    void showRecord();

    ExploreState& m_state;
    QLabel* m_heading;
    std::array<DistributionView*, 2> m_distributions;
    QTabWidget* m_tabs;
    QTreeWidget* m_metrics;
    QTreeWidget* m_settings;
    RecipePane* m_recipe;
    QPlainTextEdit* m_record;
    QLabel* m_origin;
    NewestJob m_recordJob;
};

} // namespace sweepscope
