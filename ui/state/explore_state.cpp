#include "ui/state/explore_state.h"

#include "core/render/text/evals_report.h"
#include "ui/state/freed_aside.h"

#include <algorithm>

namespace sweepscope {
namespace {

ExploreViewPtr makeView(const std::shared_ptr<const Dataset>& dataset, const ChartOptions& options)
{
    ExploreView view{dataset, options, buildChart(*dataset, options), facetsOf(dataset->points, options.filter)};
    view.listing = PointListing::of(*dataset, view.chart);
    view.metrics = dataset->metrics();
    view.best = BestListing::of(*dataset, view.chart.points, options);
    EvalList evals = evalsOf(view.chart.points);
    std::ranges::copy(dataset->unjoinedEvals(options.filter), std::back_inserter(evals));
    view.evals = evalsTable(evals);
    return freedAside(std::move(view));
}

/// A zoom means nothing once its panel has other axes or scales.
bool keepsItsAxes(const PanelKey& key, const ExploreView& before, const ExploreView& after)
{
    const auto old = std::ranges::find(before.chart.panels, key, &ChartPanel::key);
    const auto current = std::ranges::find(after.chart.panels, key, &ChartPanel::key);
    return old != before.chart.panels.end() && current != after.chart.panels.end() && old->axes == current->axes &&
           old->fitted.x.log == current->fitted.x.log && old->fitted.y.log == current->fitted.y.log;
}

/// A run that is still being written changes its figures, and with them its id, but not its record's place.
const Point* successorOf(const Point& point, const PointList& points, bool wasReadAgain)
{
    const auto isItsPlace = [&point](const Source& source) {
        return source.record == point.source.record && source.file->displayPath == point.source.file->displayPath;
    };
    auto found = std::ranges::find(points, point.id, &Point::id);
    if (found == points.end() && wasReadAgain) {
        found = std::ranges::find_if(points, [&](const Point* other) {
            return other->figures[Metric::Concurrency] == point.figures[Metric::Concurrency] &&
                   (isItsPlace(other->source) || std::ranges::any_of(other->alsoIn, isItsPlace));
        });
    }
    return found == points.end() ? nullptr : *found;
}

} // namespace

void ExploreState::setDataset(std::shared_ptr<const Dataset> dataset, bool sameSources)
{
    // Filters given on the command line wait for the first dataset.
    if (!sameSources && !m_dataset->sources.empty()) {
        m_options.filter = {};
        m_options.focus.reset();
        setPresentation({m_presentation.annotations, {}, {}});
    }
    m_dataset = std::move(dataset);
    recompute();
}

void ExploreState::setOptions(const ChartOptions& options)
{
    if (options != m_options) {
        m_options = options;
        recompute();
    }
}

void ExploreState::setPresentation(Presentation presentation)
{
    if (presentation != m_presentation) {
        m_presentation = std::move(presentation);
        Q_EMIT presentationChanged();
    }
}

void ExploreState::toggleFocus(const Focus& focus)
{
    if (m_options.focus == focus) {
        m_options.focus = m_outerFocus;
        m_outerFocus.reset();
    } else {
        m_outerFocus = m_options.focus;
        m_options.focus = focus;
    }
    recompute();
}

void ExploreState::select(const Point* point)
{
    if (std::exchange(m_selected, point) != point) {
        Q_EMIT selectionChanged();
    }
}

void ExploreState::recompute()
{
    m_job.start([dataset = m_dataset, options = m_options] { return makeView(dataset, options); },
                [this](ExploreViewPtr view) { show(std::move(view)); });
}

void ExploreState::show(ExploreViewPtr view)
{
    const ExploreViewPtr before = std::exchange(m_view, std::move(view));
    const Chart& chart = m_view->chart;

    std::erase_if(m_presentation.zoom, [&](const auto& entry) { return !keepsItsAxes(entry.first, *before, *m_view); });
    if (chart.axes.x != before->chart.axes.x && !before->chart.panels.empty()) {
        m_presentation.annotations.readOffAt.reset();
    }
    if (std::ranges::none_of(chart.panels,
                             [this](const ChartPanel& panel) { return panel.key == m_presentation.enlarged; })) {
        m_presentation.enlarged.reset();
    }
    const Point* wasSelected = m_selected;
    if (m_selected) {
        m_selected = successorOf(*m_selected, chart.points, before->dataset != m_view->dataset);
    }

    Q_EMIT viewChanged();
    Q_EMIT presentationChanged();
    if (m_selected != wasSelected) {
        Q_EMIT selectionChanged();
    }
}

} // namespace sweepscope
