#pragma once

#include "core/render/plot/presentation.h"
#include "ui/workspace/best_listing.h"
#include "ui/workspace/newest_job.h"
#include "ui/workspace/point_listing.h"
#include "ui/workspace/workspace.h"

#include <QObject>

#include <functional>
#include <memory>
#include <set>

namespace sweepscope {

/// A dataset as one set of options shows it. It holds the dataset, so the pointers in its chart stay good.
struct ExploreView {
    std::shared_ptr<const Dataset> dataset = std::make_shared<const Dataset>();
    ChartOptions options;
    Chart chart;
    std::vector<Facet> facets;
    PointListing listing = {};
    std::set<Metric> metrics = {};
    BestListing best = {};
    Table evals = {};
    /// Those in which the dataset's points differ, and so can be grouped by.
    std::vector<Field> groupable = {};
};
using ExploreViewPtr = std::shared_ptr<const ExploreView>;

/// The workspace's results under its options, for the charts, tables and filters. Views are computed off the GUI
/// thread, and only the newest is shown.
class ExploreState : public QObject {
    Q_OBJECT

public:
    explicit ExploreState(Workspace& workspace);

    Workspace& workspace() const { return m_workspace; }
    const ChartOptions& options() const { return m_workspace.view().options; }
    void editOptions(const std::function<void(ChartOptions&)>& edit);
    const Presentation& presentation() const { return m_workspace.view().presentation; }
    /// Not a step of its own for Back.
    void editPresentation(const std::function<void(Presentation&)>& edit);
    /// Isolates a series, or if it is isolated already goes back to what was shown before.
    void toggleFocus(const Focus& focus);

    const ExploreViewPtr& view() const { return m_view; }
    bool isComputing() const { return m_job.isRunning(); }

    /// Up to two points of the current view.
    const PointList& selection() const { return m_selection; }
    /// The last of them, or null.
    const Point* selected() const { return m_selection.empty() ? nullptr : m_selection.back(); }
    void select(const PointList& points);
    /// Beside the last one; or away, if it is selected.
    void toggleSelected(const Point* point);

Q_SIGNALS:
    void viewChanged();
    void presentationChanged();
    void selectionChanged();

private:
    void follow();
    void show(ExploreViewPtr view);

    Workspace& m_workspace;
    ExploreViewPtr m_view = std::make_shared<const ExploreView>();
    /// What the newest view, finished or not, is of.
    std::shared_ptr<const Dataset> m_dataset;
    ChartOptions m_options;
    Presentation m_presentation;
    /// The hardware that was expanded when one of its series was isolated.
    std::optional<Focus> m_outerFocus;
    PointList m_selection;
    /// The ids that it was looked up by.
    std::vector<std::string> m_selectedIds;
    NewestJob m_job;
};

} // namespace sweepscope
