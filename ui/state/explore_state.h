#pragma once

#include "core/render/plot/presentation.h"
#include "ui/state/best_listing.h"
#include "ui/state/newest_job.h"
#include "ui/state/point_listing.h"

#include <QObject>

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
};
using ExploreViewPtr = std::shared_ptr<const ExploreView>;

/// Options, zoom and selection in one place that every widget follows. Views are computed off the GUI thread, and only
/// the newest is shown.
class ExploreState : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// Other sources than before start without filters, zoom or selection.
    void setDataset(std::shared_ptr<const Dataset> dataset, bool sameSources);

    const ChartOptions& options() const { return m_options; }
    void setOptions(const ChartOptions& options);
    template <class Edit>
    void editOptions(Edit edit)
    {
        ChartOptions options = m_options;
        edit(options);
        setOptions(options);
    }

    const Presentation& presentation() const { return m_presentation; }
    void setPresentation(Presentation presentation);
    template <class Edit>
    void editPresentation(Edit edit)
    {
        Presentation presentation = m_presentation;
        edit(presentation);
        setPresentation(std::move(presentation));
    }

    /// Isolates a legend entry, or if it is isolated already goes back to what was shown before.
    void toggleFocus(const Focus& focus);

    const ExploreViewPtr& view() const { return m_view; }
    bool isComputing() const { return m_job.isRunning(); }

    /// A point of the current view, or null.
    const Point* selected() const { return m_selected; }
    void select(const Point* point);

Q_SIGNALS:
    void viewChanged();
    void presentationChanged();
    void selectionChanged();
    /// The user asks to see a finding of the current view, or if that is null a block.
    void lintRequested(const sweepscope::Block* block, const sweepscope::Finding* finding);

private:
    void recompute();
    void show(ExploreViewPtr view);

    ExploreViewPtr m_view = std::make_shared<const ExploreView>();
    std::shared_ptr<const Dataset> m_dataset = m_view->dataset;
    ChartOptions m_options;
    Presentation m_presentation;
    /// The hardware that was expanded when one of its series was isolated.
    std::optional<Focus> m_outerFocus;
    const Point* m_selected = nullptr;
    NewestJob m_job;
};

} // namespace sweepscope
