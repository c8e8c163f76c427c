#include "ui/explore/explore_page.h"

#include "core/support/lists.h"
#include "core/support/text.h"
#include "ui/dialogs/price_dialog.h"
#include "ui/dialogs/slo_dialog.h"
#include "ui/explore/explore_rows.h"
#include "ui/explore/group_button.h"
#include "ui/widgets/controls.h"

#include <QLabel>
#include <QSettings>
#include <QSplitter>
#include <QVBoxLayout>
#include <QWidget>

#include <algorithm>
#include <utility>

namespace sweepscope {

ExplorePage::ExplorePage(ExploreState& shown, QSettings& settings)
    : Page({PageId::Explore, "Explore", Glyph::Explore, "Ctrl+5"}, shown),
      m_controls(new ChartControls(shown)),
      m_series(new SeriesList(shown)),
      m_grid(new PanelGrid(shown)),
      m_nothing(new QLabel),
      m_caveats(new ChipBar("Caveats")),
      m_chartArea(makeChartArea()),
      m_tabs(new TableTabs("Details")),
      m_points(m_tabs->addTable("Points")),
      m_best(new BestView(shown)),
      m_evals(new TableView("Evals")),
      m_readOff(new TableView("Read-off values"))
{
    m_tabs->addPane(m_best, "Best");
    m_tabs->addPane(m_evals, "Accuracy");
    m_tabs->addPane(m_readOff, "Read-off");
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_chartArea);
    splitter->addWidget(m_tabs);
    splitter->setCollapsible(0, false);
    splitter->setSizes({6600, 3400});
    remember(*splitter, settings, "explore/splitter");
    fill(splitter);

    connect(m_points, &TableView::selectionEdited, this, &ExplorePage::takeRows);
    connect(&shown, &ExploreState::selectionChanged, this, &ExplorePage::showSelection);
    connect(m_best, &BestView::pricesRequested, this,
            [this, &settings] { (new PriceDialog(workspace(), settings, window()))->open(); });
    connect(m_best, &BestView::sloRequested, this, [this] { (new SloDialog(workspace(), window()))->open(); });
}

QWidget* ExplorePage::makeChartArea()
{
    m_controls->add(m_controls->makeSwitch(ChartSwitch::EverySeries));
    m_controls->add(new GroupButton(shown()));
    m_nothing->setAlignment(Qt::AlignCenter);
    m_nothing->setForegroundRole(QPalette::PlaceholderText);
    auto* area = new QWidget;
    auto* column = new QVBoxLayout(area);
    column->setContentsMargins({});
    column->addWidget(m_controls);
    column->addWidget(m_caveats);
    column->addWidget(m_grid, 1);
    column->addWidget(m_nothing, 1);
    return area;
}

Page::Badge ExplorePage::badge() const
{
    const std::size_t panels = shown().view()->chart.panels.size();
    return {panels, Tone::Plain, counted(panels, "panel")};
}

Inspected ExplorePage::inspected() const
{
    Inspected selected{shown().view()->dataset};
    for (const Point* point : shown().selection()) {
        selected.sides.push_back({point});
    }
    return selected;
}

std::optional<ShownChart> ExplorePage::chart() const
{
    const ExploreViewPtr& view = shown().view();
    return view->chart.panels.empty()
               ? std::nullopt
               : std::optional(ShownChart{view, view->chart, shown().presentation(), {}, m_grid->firstInSight()});
}

std::optional<ViewCall> ExplorePage::command() const
{
    return callOf(m_best->isVisible() ? ViewCall::Command::Best : ViewCall::Command::Front);
}

void ExplorePage::follow()
{
    if (m_view != shown().view()) {
        showView();
    }
    if (m_readOffShown != shown().presentation()) {
        showReadOff();
    }
}

void ExplorePage::showView()
{
    const ExploreViewPtr before = std::exchange(m_view, shown().view());
    const Chart& chart = m_view->chart;
    const bool hasPoints = !m_view->dataset->points.empty();
    m_readOffShown.reset();
    m_controls->showAxes(chart.axes);
    m_controls->setVisible(hasPoints);
    m_caveats->setCaveats(chart.caveats);
    m_grid->setVisible(!chart.panels.empty());
    m_nothing->setVisible(chart.panels.empty());
    m_nothing->setText(hasPoints ? "No point passes the filters." : "Open or paste results to see their fronts here.");
    m_chartArea->setVisible(hasPoints || m_view->evals.rows.empty());
    m_points->setRows(pointRowsOf(m_view));
    m_tabs->setCount(m_points, chart.points.size());
    m_tabs->offer(m_best, !chart.points.empty());
    m_tabs->setTable(m_evals, m_view->evals);
    // Whoever sets a limit wants to know what meets it.
    if (!m_view->options.filter.limits().empty() && (!before || before->options.filter.limits().empty())) {
        m_tabs->tabs().setCurrentWidget(m_best);
    }
    showSelection();
}

void ExplorePage::showReadOff()
{
    const Presentation& presentation = shown().presentation();
    const bool wasOn = m_tabs->tabs().isTabVisible(m_tabs->tabs().indexOf(m_readOff));
    m_readOffShown = presentation;
    m_tabs->setTable(m_readOff, readOffTable(m_view->chart, presentation));
    if (presentation.annotations.readOffAt && !wasOn) {
        m_tabs->tabs().setCurrentWidget(m_readOff);
    }
}

void ExplorePage::showSelection()
{
    // Many rows are selected to be copied, and are no selection of points.
    if (m_view == shown().view() && (m_points->chosenRows().size() <= 2 || !shown().selection().empty())) {
        std::vector<std::size_t> rows;
        const PointList& points = m_view->chart.points;
        for (const Point* point : shown().selection()) {
            rows.push_back(static_cast<std::size_t>(std::ranges::find(points, point) - points.begin()));
        }
        m_points->chooseRows(std::move(rows));
    }
    Q_EMIT changed();
}

void ExplorePage::takeRows()
{
    PointList points;
    for (const std::size_t row :
         m_points->chosenRows().size() <= 2 ? m_points->chosenRows() : std::vector<std::size_t>()) {
        points.push_back(m_view->chart.points.at(row));
    }
    // The one that was selected before stays the first.
    std::ranges::stable_partition(points, [this](const Point* point) { return isAmong(point, shown().selection()); });
    shown().select(points);
}

} // namespace sweepscope
