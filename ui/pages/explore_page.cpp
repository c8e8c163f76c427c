#include "ui/pages/explore_page.h"

#include "ui/qt_text.h"
#include "ui/widgets/best_view.h"
#include "ui/widgets/chart_controls.h"
#include "ui/widgets/chart_html.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/legend_bar.h"
#include "ui/widgets/panel_grid.h"
#include "ui/widgets/point_table.h"
#include "ui/widgets/read_off_table.h"
#include "ui/widgets/table_view.h"

#include <QEvent>
#include <QLabel>
#include <QListWidget>
#include <QTabWidget>
#include <QVBoxLayout>

namespace sweepscope {
namespace {

int indexOfTab(ExplorePage::Tab tab)
{
    return static_cast<int>(tab);
}

QString withCount(const QString& name, std::size_t count)
{
    return count == 0 ? name : name + " (" + plain(readable(static_cast<double>(count))) + ")";
}

void listProblems(const Dataset& dataset, QListWidget& list)
{
    list.clear();
    if (dataset.points.empty() && !dataset.lint.trees.empty()) {
        list.addItem("Only recipes are open. Open results as well to see their fronts here.");
    }
    for (const Problem& problem : dataset.problemsAndQuestions()) {
        list.addItem(plain(describe(problem)));
    }
    for (const std::string& path : dataset.awaitedFiles) {
        list.addItem(plain("Waiting until it is written: " + path));
    }
    for (const std::string& notice : dataset.notices) {
        list.addItem(plain(notice));
    }
    for (const std::string& path : dataset.skippedFiles) {
        list.addItem(plain("Passed over, as it is of no known result format: " + path));
    }
    if (list.count() == 0) {
        list.addItem("Every file was read.");
    }
}

} // namespace

ExplorePage::ExplorePage(ExploreState& state, QWidget* parent)
    : QSplitter(Qt::Vertical, parent),
      m_state(state),
      m_controls(new ChartControls(state)),
      m_grid(new PanelGrid(state)),
      m_nothingPasses(new QLabel("No point passes the filters.")),
      m_caveats(new QLabel),
      m_tabs(new QTabWidget),
      m_best(new BestView(state)),
      m_evals(new TableView("Evals")),
      m_problems(new QListWidget),
      m_notes(new QListWidget)
{
    m_problems->setAccessibleName("Problems");
    m_notes->setAccessibleName("Claims and notes");
    for (QListWidget* list : {m_problems, m_notes}) {
        list->setFrameShape(NoFrame);
        list->setWordWrap(true);
        list->setTextElideMode(Qt::ElideNone);
        list->setLayoutMode(QListView::Batched);
    }
    m_tabs->setAccessibleName("Details");
    m_tabs->addTab(new PointTable(state), "Points");
    m_tabs->addTab(m_best, "Best");
    m_tabs->addTab(m_evals, "Accuracy");
    m_tabs->addTab(new ReadOffTable(state), "Read-off");
    m_tabs->addTab(m_problems, "Problems");
    m_tabs->addTab(m_notes, "Claims and notes");
    offerTab(*m_tabs, indexOfTab(Tab::ReadOff), false);

    setContentsMargins(4, 6, 6, 6);
    addWidget(makeChartArea());
    addWidget(m_tabs);
    setCollapsible(0, false);
    setSizes({7400, 2600});

    connect(&state, &ExploreState::viewChanged, this, &ExplorePage::showView);
    connect(&state, &ExploreState::presentationChanged, this, &ExplorePage::followReadOff);
}

QWidget* ExplorePage::makeChartArea()
{
    m_nothingPasses->setAlignment(Qt::AlignCenter);
    m_caveats->setAccessibleName("Caveats");
    m_caveats->setTextFormat(Qt::RichText);
    m_caveats->setWordWrap(true);
    m_caveats->setFont(chartFont(11));
    m_caveats->setMinimumWidth(100);

    auto* area = new QWidget;
    auto* layout = new QVBoxLayout(area);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_controls);
    layout->addWidget(new LegendBar(m_state));
    layout->addWidget(m_grid, 1);
    layout->addWidget(m_nothingPasses, 1);
    layout->addWidget(m_caveats);
    return area;
}

const QList<QAction*>& ExplorePage::chartSwitches() const
{
    return m_controls->switches();
}

void ExplorePage::showTab(Tab tab)
{
    m_tabs->setCurrentIndex(indexOfTab(tab));
    if (isVisible() && sizes().back() == 0) {
        setSizes({7400, 2600});
    }
}

void ExplorePage::changeEvent(QEvent* event)
{
    QSplitter::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        showCaveats();
    }
}

void ExplorePage::showView()
{
    const ExploreView& view = *m_state.view();
    if (const auto before = std::exchange(m_dataset, view.dataset); before != view.dataset) {
        const Dataset none;
        showDataset(before ? *before : none);
    }
    m_grid->setVisible(!view.chart.panels.empty());
    m_nothingPasses->setVisible(view.chart.panels.empty());
    m_tabs->setTabText(indexOfTab(Tab::Points), withCount("Points", view.chart.points.size()));
    m_evals->setTable(view.evals);
    m_tabs->setTabText(indexOfTab(Tab::Accuracy), withCount("Accuracy", view.evals.rows.size()));
    // Whoever sets a limit wants to know what meets it.
    if (const bool hasLimits = !view.options.filter.limits().empty();
        !std::exchange(m_hasLimits, hasLimits) && hasLimits) {
        showTab(Tab::Best);
        if (isVisible() && sizes().back() < height() * 2 / 5) {
            setSizes({6000, 4000});
        }
    }
    showCaveats();
}

void ExplorePage::showDataset(const Dataset& before)
{
    const Dataset& dataset = *m_dataset;
    listProblems(dataset, *m_problems);
    m_tabs->setTabText(indexOfTab(Tab::Problems),
                       withCount("Problems", dataset.problems.size() + dataset.questions.size()));
    m_notes->clear();
    for (const std::string& line : dataset.statements().lines()) {
        m_notes->addItem(plain(line));
    }
    m_tabs->setTabText(indexOfTab(Tab::Notes),
                       withCount("Claims and notes", static_cast<std::size_t>(m_notes->count())));
    offerTab(*m_tabs, indexOfTab(Tab::Notes), m_notes->count() > 0);

    // Without points there is no chart, and the problems get the whole page.
    const bool hadPoints = !widget(0)->isHidden();
    widget(0)->setVisible(!dataset.points.empty());
    offerTab(*m_tabs, indexOfTab(Tab::Points), !dataset.points.empty());
    offerTab(*m_tabs, indexOfTab(Tab::Best), !dataset.points.empty());
    offerTab(*m_tabs, indexOfTab(Tab::Accuracy), !dataset.evals.empty());
    // A live folder is read again and again, which must not take the user's tab away.
    if (dataset.problems.size() > before.problems.size() || dataset.points.empty()) {
        showTab(dataset.problems.empty() && !dataset.evals.empty() ? Tab::Accuracy : Tab::Problems);
    } else if (dataset.problems.empty() &&
               (!hadPoints || (!before.problems.empty() && m_tabs->currentIndex() == indexOfTab(Tab::Problems)))) {
        showTab(Tab::Points);
    }
}

void ExplorePage::showCaveats()
{
    const std::vector<Caveat>& caveats = m_state.view()->chart.caveats;
    m_caveats->setText(caveatsHtml(caveats, Theme::of(palette()), " "));
    m_caveats->setVisible(!caveats.empty());
}

void ExplorePage::followReadOff()
{
    const bool isOn = m_state.presentation().annotations.readOffAt.has_value();
    if (isOn != m_tabs->isTabVisible(indexOfTab(Tab::ReadOff))) {
        offerTab(*m_tabs, indexOfTab(Tab::ReadOff), isOn);
        m_tabs->setCurrentIndex(indexOfTab(isOn ? Tab::ReadOff : Tab::Points));
    }
}

} // namespace sweepscope
