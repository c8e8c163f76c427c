#include "ui/main_window.h"

#include "ui/dialogs/price_dialog.h"
#include "ui/dialogs/slo_dialog.h"
#include "ui/menus/file_actions.h"
#include "ui/menus/help_menu.h"
#include "ui/menus/remote_actions.h"
#include "ui/menus/report_actions.h"
#include "ui/menus/view_menu.h"
#include "ui/pages/compare_page.h"
#include "ui/pages/explore_page.h"
#include "ui/pages/history_page.h"
#include "ui/pages/lint_page.h"
#include "ui/pages/runs_page.h"
#include "ui/pages/welcome_page.h"
#include "ui/qt_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/best_view.h"
#include "ui/widgets/facet_panel.h"
#include "ui/widgets/inspector.h"
#include "ui/widgets/load_status.h"
#include "ui/widgets/page_tabs.h"
#include "ui/widgets/source_list.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolButton>

namespace sweepscope {
namespace {

constexpr auto geometryKey = "window/geometry";
constexpr auto docksKey = "window/docks";
constexpr auto splitterKey = "explore/splitter";

/// Two pasted results of one load are a bug report.
bool isBeforeAndAfter(const Dataset& dataset, const LoadRequest& request)
{
    const std::vector<Point>& points = dataset.points;
    return points.size() == 2 && points[0].figures[Metric::Concurrency] == points[1].figures[Metric::Concurrency] &&
           points[0].figures[Metric::RequestRate] == points[1].figures[Metric::RequestRate] &&
           panelOf(points[0]) == panelOf(points[1]) &&
           std::ranges::all_of(dataset.sources, [&request](const SourceSummary& source) {
               return request.pasted.contains(source.path);
           });
}

} // namespace

MainWindow::MainWindow(QSettings& settings, const LoadRequest& request, QWidget* parent)
    : QMainWindow(parent),
      m_settings(settings),
      m_recent(settings),
      m_workspace(request),
      m_pages(new QStackedWidget),
      m_explorePage(new ExplorePage(m_explore)),
      m_historyPage(new HistoryPage),
      m_lintPage(new LintPage),
      m_runsPage(new RunsPage(m_launcher, settings, request)),
      m_pageTabs(new PageTabs(m_explorePage, new ComparePage(m_compare), m_historyPage, m_lintPage, m_runsPage)),
      m_fileActions(new FileActions(m_workspace, m_explore, m_recent, *this)),
      m_summary(new QLabel),
      m_findingsButton(new QToolButton),
      m_problemsButton(new QToolButton),
      m_columnsButton(new QToolButton)
{
    setWindowIcon(QIcon(":/icons/sweepscope.svg"));
    setAcceptDrops(true);

    connect(m_fileActions, &FileActions::runRequested, m_pageTabs, &PageTabs::showRuns);
    auto* remote = new RemoteActions(m_workspace, settings, *this);
    // Queued, as a URL on the command line comes before the window is shown.
    connect(m_fileActions, &FileActions::urlRequested, remote, &RemoteActions::askForUrl, Qt::QueuedConnection);
    connect(m_fileActions, &FileActions::reviewRequested, remote, &RemoteActions::askToReview);
    connect(remote, &RemoteActions::folderFetched, this,
            [this](const QString& folder) { m_fileActions->open({folder}); });
    connect(m_pageTabs, &PageTabs::currentChanged, this, &MainWindow::choosePages);
    connect(m_runsPage, &RunsPage::openRequested, this, [this](const QString& folder) {
        m_fileActions->open({folder});
        m_pageTabs->showExplore();
    });
    auto* welcome = new WelcomePage(m_fileActions->openActions(), m_recent);
    connect(welcome, &WelcomePage::recentChosen, this, [this](const QString& path) { m_fileActions->open({path}); });
    connect(&m_workspace, &Workspace::loadingChanged, welcome,
            [this, welcome] { welcome->setLoading(m_workspace.isLoading()); });
    m_pages->addWidget(welcome);
    m_pages->addWidget(m_pageTabs);
    setCentralWidget(m_pages);

    auto* sources = new SourceList(m_workspace);
    const QList<QDockWidget*> docks{addDock("Sources", "Ctrl+1", sources, Qt::LeftDockWidgetArea),
                                    addDock("Filters", "Ctrl+2", new FacetPanel(m_explore), Qt::LeftDockWidgetArea),
                                    addDock("Inspector", "Ctrl+3", new Inspector(m_explore), Qt::RightDockWidgetArea)};
    m_inspectorDock = docks.back();
    m_pageTabs->setDocks(docks);
    m_fileActions->fill(*menuBar()->addMenu("&File"), sources->describeAction(),
                        (new ReportActions(m_workspace, m_explore, m_compare, *this))->actions());
    fillViewMenu(*menuBar()->addMenu("&View"),
                 {m_workspace, m_explore, m_appearance, settings, *m_pageTabs, *m_explorePage, docks});
    fillHelpMenu(*menuBar()->addMenu("&Help"));
    buildStatusBar();
    resizeDocks({docks.front()}, {205}, Qt::Horizontal);
    restoreLayout();

    connect(&m_workspace, &Workspace::datasetChanged, this, &MainWindow::takeDataset);
    connect(&m_recipeWatcher, &RecipeWatcher::changed, &m_workspace, &Workspace::reloadRecipes);
    connect(m_lintPage, &LintPage::filesEdited, &m_workspace, &Workspace::reloadRecipes);
    connect(&m_explore, &ExploreState::lintRequested, this, [this](const Block* block, const Finding* finding) {
        m_pageTabs->showLint();
        m_lintPage->choose(block, finding);
    });
    connect(m_lintPage, &LintPage::runChosen, this, [this](const Point* run) {
        m_pageTabs->showExplore();
        m_explore.select(run);
    });
    connect(m_historyPage, &HistoryPage::comparisonRequested, this, [this](const CompareChoice& choice) {
        m_compare.choose(choice);
        m_pageTabs->showCompare();
    });
    connect(&m_explorePage->bestView(), &BestView::pricesRequested, this,
            [this] { (new PriceDialog(m_workspace, m_settings, this))->open(); });
    connect(&m_explorePage->bestView(), &BestView::sloRequested, this,
            [this] { (new SloDialog(m_workspace, this))->open(); });
    connect(&m_explore, &ExploreState::viewChanged, this, &MainWindow::showView);
    connect(&m_explore, &ExploreState::selectionChanged, this, &MainWindow::revealInspector);
    showView();

    if (request.prices == Prices()) {
        m_workspace.setPrices(storedPrices(settings));
    }
    QStringList paths;
    for (const std::string& path : request.paths) {
        paths << QString::fromStdString(path);
    }
    m_fileActions->open(paths);
}

MainWindow::~MainWindow()
{
    // The widgets refer to our members, which would otherwise be destroyed before them.
    qDeleteAll(findChildren<QDockWidget*>());
    delete takeCentralWidget();
}

QDockWidget* MainWindow::addDock(const QString& title, const QString& shortcut, QWidget* content,
                                 Qt::DockWidgetArea area)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    dock->setMinimumWidth(dock->fontMetrics().averageCharWidth() * (area == Qt::LeftDockWidgetArea ? 24 : 36));
    dock->toggleViewAction()->setShortcut(shortcut);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::buildStatusBar()
{
    m_summary->setAccessibleName("Summary");
    m_summary->setIndent(6);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(m_summary, 1);
    statusBar()->addPermanentWidget(new LoadStatus(m_workspace));
    for (QToolButton* button : {m_columnsButton, m_problemsButton, m_findingsButton}) {
        button->setAutoRaise(true);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        statusBar()->addPermanentWidget(button);
    }
    connect(m_findingsButton, &QToolButton::clicked, m_pageTabs, &PageTabs::showLint);
    connect(m_problemsButton, &QToolButton::clicked, this, [this] {
        m_pageTabs->showExplore();
        m_explorePage->showTab(ExplorePage::Tab::Problems);
    });
    connect(m_columnsButton, &QToolButton::clicked, m_fileActions, &FileActions::askAboutColumns);
    m_columnsButton->setAccessibleName("Columns to settle");
    m_findingsButton->setObjectName("findingsCount");
    m_problemsButton->setObjectName("problemsCount");
}

void MainWindow::restoreLayout()
{
    if (!restoreGeometry(m_settings.value(geometryKey).toByteArray())) {
        // The frame's size is not known until the window shows.
        const QSize roomForFrame(16, 48);
        resize(QSize(1600, 960).boundedTo(screen()->availableSize() - roomForFrame));
    }
    if (!restoreState(m_settings.value(docksKey).toByteArray())) {
        m_inspectorDock->hide();
    }
    m_explorePage->restoreState(m_settings.value(splitterKey).toByteArray());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    // The window stays until the server has stopped; closing it again kills that.
    if (m_launcher.isRunning()) {
        connect(&m_launcher, &RunLauncher::ended, this, &QWidget::close, Qt::UniqueConnection);
        m_launcher.cancel();
        m_pageTabs->showRuns();
        event->ignore();
        return;
    }
    // With its docks, which are what is remembered.
    m_pageTabs->showExplore();
    m_pageTabs->setDocksWanted(true);
    m_settings.setValue(geometryKey, saveGeometry());
    m_settings.setValue(docksKey, saveState());
    // With no chart on show the splitter has no sizes worth keeping.
    if (!m_explore.view()->dataset->points.empty()) {
        m_settings.setValue(splitterKey, m_explorePage->saveState());
    }
    m_workspace.cancel();
    QMainWindow::closeEvent(event);
}

void MainWindow::takeDataset(bool sameSources)
{
    const Dataset& dataset = *m_workspace.dataset();
    m_explore.setDataset(m_workspace.dataset(), sameSources);
    m_compare.setDataset(m_workspace.dataset(), sameSources);
    m_historyPage->setDataset(m_workspace.dataset());
    m_recipeWatcher.watch(dataset.lint);
    if (sameSources) {
        return;
    }
    // Only for the file that was just opened: a folder's tables may be of no interest.
    if (!dataset.sources.empty() && std::ranges::any_of(dataset.questions, [&dataset](const ColumnQuestion& question) {
            return question.problem.path == dataset.sources.back().path;
        })) {
        m_fileActions->askAboutColumns();
    }
    // A checkout may hold a few results of its own, which are not what it was opened for.
    const bool isAllRecipes =
        std::ranges::all_of(dataset.sources, [](const SourceSummary& source) { return source.sweeps > 0; });
    const bool isAnyJoined =
        std::ranges::any_of(dataset.points, [](const Point& point) { return point.join != nullptr; });
    if (!dataset.lint.trees.empty() && (dataset.points.empty() || (isAllRecipes && !isAnyJoined))) {
        m_pageTabs->showLint();
    } else if (isBeforeAndAfter(dataset, m_workspace.request())) {
        m_pageTabs->showCompare();
    } else {
        m_pageTabs->showExplore();
    }
}

void MainWindow::showView()
{
    const ExploreView& view = *m_explore.view();
    const Dataset& dataset = *view.dataset;
    std::vector<std::string> names;
    names.reserve(dataset.sources.size());
    for (const SourceSummary& source : dataset.sources) {
        names.push_back(sourceName(source.path));
    }
    setWindowTitle(names.empty() ? "Sweepscope" : plain(joinAtMost(names, 2) + " – Sweepscope"));
    m_lintPage->setDataset(view.dataset);
    choosePages();

    const std::size_t shown = view.chart.points.size();
    const std::string share = shown == dataset.points.size() ? "" : readable(static_cast<double>(shown)) + " of ";
    const std::string summary =
        share + counted(dataset.points.size(), "point") + " in " + counted(view.chart.panels.size(), "panel");
    const std::string awaited =
        dataset.awaitedFiles.empty() ? "" : "  ·  waiting for " + counted(dataset.awaitedFiles.size(), "file");
    m_summary->setText(dataset.points.empty() && awaited.empty() ? QString() : plain(summary + awaited));

    // These two read on light and dark alike.
    const QColor red = Theme::dark().error;
    const QColor amber = Theme::dark().warning;

    m_findingsButton->setVisible(!names.empty());
    const std::vector<const Finding*> findings = dataset.findings();
    const auto worst = findings.empty() ? std::pair(true, Severity::Note) : findings.front()->rank();
    m_findingsButton->setText(
        plain(capitalised(severityCounts(findings)) + (dataset.lint.trees.empty() ? "; no recipes open" : "")));
    m_findingsButton->setIcon(worst.first || worst.second == Severity::Note
                                  ? QIcon()
                                  : dotIcon(worst.second == Severity::Error ? red : amber));
    m_problemsButton->setVisible(!dataset.problems.empty());
    m_problemsButton->setText(plain(counted(dataset.problems.size(), "problem") + " reading files"));
    m_problemsButton->setIcon(dotIcon(red));
    m_columnsButton->setVisible(!dataset.questions.empty());
    m_columnsButton->setText(plain(counted(dataset.questions.size(), "column") + " to settle"));
    m_columnsButton->setIcon(dotIcon(amber));
}

void MainWindow::choosePages()
{
    // Only a run needs nothing to be open.
    const bool isEmpty = m_explore.view()->dataset->sources.empty() && m_pageTabs->currentWidget() != m_runsPage;
    m_pages->setCurrentIndex(isEmpty ? 0 : 1);
    m_pageTabs->setDocksWanted(!isEmpty);
}

void MainWindow::revealInspector()
{
    if (m_explore.selected() != nullptr && !std::exchange(m_inspectorRevealed, true)) {
        m_inspectorDock->show();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (FileActions::canOpen(*event->mimeData())) {
        // Never a move, which would have the file manager delete the source.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_fileActions->openData(*event->mimeData());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace sweepscope
