#include "ui/workspace/explore_state.h"

#include "core/render/text/evals_report.h"
#include "ui/workspace/freed_aside.h"

#include <algorithm>
#include <span>
#include <utility>

namespace sweepscope {
namespace {

std::vector<Field> groupableFieldsOf(const std::vector<Point>& points)
{
    std::vector<Field> fields(allLabels().begin(), allLabels().end());
    std::erase_if(fields, [](Field field) {
        return info(std::get<Label>(field)).role == LabelRole::Panel || field == Field(Label::RunUrl);
    });
    fields.insert(fields.end(), {Metric::Gpus, Attribute::Tp, Attribute::Ep, Attribute::Path});
    std::set<Symbol> keys;
    for (const Point& point : points) {
        for (const Tag& tag : point.tags) {
            if (keys.insert(tag.key).second && !builtInFieldNamed(tag.key.text())) {
                fields.emplace_back(TagKey{tag.key});
            }
        }
    }
    std::erase_if(fields, [&points](Field field) {
        const std::string first = points.empty() ? "" : textOf(points.front(), field);
        return std::ranges::all_of(points, [&](const Point& point) { return textOf(point, field) == first; });
    });
    return fields;
}

ExploreViewPtr makeView(const std::shared_ptr<const Dataset>& dataset, const ChartOptions& options)
{
    ExploreView view{dataset, options, buildChart(*dataset, options), facetsOf(dataset->points, options.filter)};
    putBestFilledFirst(view.chart);
    view.groupable = groupableFieldsOf(dataset->points);
    view.listing = PointListing::of(*dataset, view.chart);
    view.metrics = dataset->metrics();
    view.best = BestListing::of(*dataset, view.chart.points, options);
    EvalList evals = evalsOf(view.chart.points);
    std::ranges::copy(dataset->unjoinedEvals(options.filter), std::back_inserter(evals));
    view.evals = evalsTable(evals);
    return freedAside(std::move(view));
}

PointList pointsWithIds(const std::vector<std::string>& ids, const PointList& points)
{
    PointList found;
    for (const std::string& id : std::span(ids).first(std::min<std::size_t>(ids.size(), 2))) {
        if (const auto point = std::ranges::find(points, id, &Point::id); point != points.end()) {
            found.push_back(*point);
        }
    }
    return found;
}

/// A run that is still being written changes its figures, and with them its id, but not its record's place.
const Point* successorOf(const Point& point, const PointList& points)
{
    const auto isItsPlace = [&point](const Source& source) {
        return source.record == point.source.record && source.file->displayPath == point.source.file->displayPath;
    };
    auto found = std::ranges::find(points, point.id, &Point::id);
    if (found == points.end()) {
        found = std::ranges::find_if(points, [&](const Point* other) {
            return other->figures[Metric::Concurrency] == point.figures[Metric::Concurrency] &&
                   (isItsPlace(other->source) || std::ranges::any_of(other->alsoIn, isItsPlace));
        });
    }
    return found == points.end() ? nullptr : *found;
}

} // namespace

ExploreState::ExploreState(Workspace& workspace)
    : m_workspace(workspace), m_dataset(workspace.dataset()), m_options(options())
{
    connect(&workspace, &Workspace::viewChanged, this, &ExploreState::follow);
}

void ExploreState::editOptions(const std::function<void(ChartOptions&)>& edit)
{
    m_workspace.editView([&edit](WindowView& view) {
        const std::optional<Metric> x = view.options.axes.x;
        edit(view.options);
        // It was a value of the other metric.
        if (view.options.axes.x != x) {
            view.presentation.annotations.readOffAt.reset();
        }
    });
}

void ExploreState::editPresentation(const std::function<void(Presentation&)>& edit)
{
    m_workspace.amendView([&edit](WindowView& view) { edit(view.presentation); });
}

void ExploreState::toggleFocus(const Focus& focus)
{
    const std::optional<Focus> current = options().focus;
    const std::optional<Focus> outer = std::exchange(m_outerFocus, current == focus ? std::nullopt : current);
    editOptions([&](ChartOptions& edited) { edited.focus = current == focus ? outer : focus; });
}

void ExploreState::select(const PointList& points)
{
    m_workspace.amendView([&points](WindowView& view) {
        view.selection.points.clear();
        std::ranges::transform(points, std::back_inserter(view.selection.points), &Point::id);
    });
}

void ExploreState::toggleSelected(const Point* point)
{
    PointList points = m_selection;
    if (std::erase(points, point) == 0) {
        points = selected() ? PointList{selected(), point} : PointList{point};
    }
    select(points);
}

void ExploreState::follow()
{
    // A view that was restored waits for its sources.
    const bool isAwaiting = m_workspace.loader().isLoading() && m_workspace.dataset()->sources.empty();
    if (!isAwaiting && (m_dataset != m_workspace.dataset() || m_options != options())) {
        m_dataset = m_workspace.dataset();
        m_options = options();
        m_job.start([dataset = m_dataset, options = m_options] { return makeView(dataset, options); },
                    [this](ExploreViewPtr view) { show(std::move(view)); });
    }
    if (std::exchange(m_presentation, presentation()) != presentation()) {
        Q_EMIT presentationChanged();
    }
    const std::vector<std::string>& ids = m_workspace.view().selection.points;
    if (std::exchange(m_selectedIds, ids) != ids) {
        m_selection = pointsWithIds(ids, m_view->chart.points);
        Q_EMIT selectionChanged();
    }
}

void ExploreState::show(ExploreViewPtr view)
{
    const ExploreViewPtr before = std::exchange(m_view, std::move(view));
    const Chart& chart = m_view->chart;
    const PointList earlier = std::exchange(m_selection, pointsWithIds(m_selectedIds, chart.points));
    if (m_selection.size() < earlier.size() && before->dataset != m_view->dataset) {
        m_selection.clear();
        std::ranges::transform(earlier, std::back_inserter(m_selection),
                               [&chart](const Point* point) { return successorOf(*point, chart.points); });
        std::erase(m_selection, nullptr);
    }
    Q_EMIT viewChanged();
    Q_EMIT presentationChanged();
    Q_EMIT selectionChanged();
    if (chart.axes.x != before->chart.axes.x && m_view->options.axes == before->options.axes &&
        !before->chart.panels.empty()) {
        editPresentation([](Presentation& edited) { edited.annotations.readOffAt.reset(); });
    }
    if (!m_selection.empty()) {
        select(PointList(m_selection));
    }
}

} // namespace sweepscope
