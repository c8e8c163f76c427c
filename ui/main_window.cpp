#include "ui/main_window.h"

#include "core/support/text.h"
#include "ui/compare/compare_page.h"
#include "ui/dialogs/price_dialog.h"
#include "ui/explore/explore_page.h"
#include "ui/frame/notice_bar.h"
#include "ui/frame/rail.h"
#include "ui/frame/status_line.h"
#include "ui/frame/welcome_page.h"
#include "ui/history/history_page.h"
#include "ui/inspector/inspector.h"
#include "ui/lint/lint_page.h"
#include "ui/menus/file_actions.h"
#include "ui/menus/help_menu.h"
#include "ui/menus/remote_actions.h"
#include "ui/menus/share_actions.h"
#include "ui/menus/view_menu.h"
#include "ui/overview/overview_page.h"
#include "ui/qt_text.h"
#include "ui/runs/runs_page.h"
#include "ui/sidebar/sidebar.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QHBoxLayout>
#include <QIcon>
#include <QKeySequence>
#include <QMenu>
#include <QMenuBar>
#include <QMouseEvent>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>
#include <QVBoxLayout>
#include <QWidget>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr auto geometryKey = "window/geometry";

LoadRequest withStoredPrices(LoadRequest request, const QSettings& settings)
{
    request.prices = request.prices == Prices() ? storedPrices(settings) : request.prices;
    return request;
}

} // namespace

MainWindow::MainWindow(QSettings& settings, const LoadRequest& request, const View& view)
    : m_settings(settings),
      m_recent(settings),
      m_workspace(withStoredPrices(request, settings), view),
      m_fileActions(new FileActions(m_workspace, m_keeper, m_recent, *this)),
      m_shareActions(new ShareActions(
          m_shown, [this]() -> const Page& { return page(); }, m_keeper.pasteFolder(), *this)),
      m_overview(new OverviewPage(m_shown)),
      m_pages{m_overview,
              new ExplorePage(m_shown, settings),
              new ComparePage(m_shown),
              new HistoryPage(m_shown),
              new LintPage(m_shown),
              new RunsPage(m_shown, m_launcher, settings)},
      m_welcome(new WelcomePage(m_fileActions->openActions(), m_recent)),
      m_stack(new QStackedWidget),
      m_rail(new Rail(m_workspace, m_pages)),
      m_sidebar(new Sidebar(m_shown, m_fileActions->openActions().first(4))),
      m_notices(new NoticeBar(m_workspace)),
      m_inspector(new Inspector(m_workspace)),
      m_showsSources(makePartSwitch("Sources", "Ctrl+1")),
      m_showsFilters(makePartSwitch("Filters", "Ctrl+2")),
      m_showsInspector(makePartSwitch("Inspector", "Ctrl+3"))
{
    setWindowIcon(programIcon());
    setAcceptDrops(true);
    layOut();
    buildMenus();

    auto* remote = new RemoteActions(m_workspace, m_keeper, settings, *this);
    // Queued, as a URL on the command line comes before the window is shown.
    connect(m_fileActions, &FileActions::urlRequested, remote, &RemoteActions::askForUrl, Qt::QueuedConnection);
    connect(m_fileActions, &FileActions::reviewRequested, remote, &RemoteActions::askToReview);
    connect(remote, &RemoteActions::folderFetched, this,
            [this](const QString& folder) { m_fileActions->open({folder}); });
    connect(m_welcome, &WelcomePage::recentChosen, this, [this](const QString& path) { m_fileActions->open({path}); });
    connect(&m_workspace.loader(), &SourceLoader::loadingChanged, m_welcome,
            [this] { m_welcome->setLoading(m_workspace.loader().isLoading()); });

    auto* status = new StatusLine(m_shown, *statusBar());
    connect(status, &StatusLine::problemsRequested, m_overview, &OverviewPage::revealProblems);
    connect(status, &StatusLine::columnsRequested, m_fileActions, &FileActions::askAboutColumns);
    connect(&m_keeper, &WorkspaceKeeper::savingFailed, m_notices, [this](const QString& cause) {
        m_notices->setWarning("The workspace is not being saved: " + cause.toStdString() + ".");
    });

    connect(&m_workspace, &Workspace::datasetChanged, this, &MainWindow::takeDataset);
    connect(&m_workspace, &Workspace::viewChanged, this, &MainWindow::follow);
    connect(&m_shown, &ExploreState::viewChanged, this, &MainWindow::follow);
    connect(&m_recipeWatcher, &RecipeWatcher::changed, &m_workspace, &Workspace::reloadRecipes);
    connect(m_inspector, &Inspector::closeRequested, this, [this] { page().clearSelection(); });
    for (const Page* each : std::as_const(m_pages)) {
        connect(each, &Page::changed, this, &MainWindow::follow);
    }
    takeDataset(false);
    follow();

    if (const auto resumed = m_keeper.resume(request.paths.empty(), view); !resumed) {
        m_notices->setWarning(resumed.error());
    }
    QStringList paths;
    std::ranges::transform(request.paths, std::back_inserter(paths), &QString::fromStdString);
    m_fileActions->open(paths);
}

MainWindow::~MainWindow()
{
    // The widgets refer to our members, which would otherwise be destroyed before them.
    for (const Page* each : std::as_const(m_pages)) {
        each->disconnect(this);
    }
    m_workspace.disconnect();
    m_shown.disconnect();
    delete takeCentralWidget();
}

bool MainWindow::isBusy() const
{
    return m_workspace.loader().isLoading() || m_shown.isComputing() || m_shareActions->isComputing() ||
           std::ranges::any_of(m_pages, &Page::isComputing) ||
           std::ranges::any_of(findChildren<TableView*>(), &TableView::isComputing);
}

void MainWindow::layOut()
{
    m_stack->addWidget(m_welcome);
    for (Page* each : std::as_const(m_pages)) {
        m_stack->addWidget(each);
        if (QWidget* part = each->sidePanel()) {
            m_sidebar->addPagePart(part);
        }
    }
    auto* middle = new QWidget;
    auto* column = new QVBoxLayout(middle);
    column->setContentsMargins({});
    column->addWidget(m_notices);
    column->addWidget(m_stack, 1);

    auto* splitter = new QSplitter;
    splitter->addWidget(m_sidebar);
    splitter->addWidget(middle);
    splitter->addWidget(m_inspector);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({27 * gridUnit, 80 * gridUnit, 46 * gridUnit});
    remember(*splitter, m_settings, "window/splitter");

    auto* whole = new QWidget;
    auto* row = new QHBoxLayout(whole);
    row->setContentsMargins(0, 0, gridUnit, 0);
    row->addWidget(m_rail);
    row->addWidget(splitter, 1);
    setCentralWidget(whole);

    if (!restoreGeometry(m_settings.value(geometryKey).toByteArray())) {
        // The frame's size is not known until the window shows.
        const QSize roomForFrame(16, 48);
        resize(QSize(1600, 960).boundedTo(screen()->availableSize() - roomForFrame));
    }
}

void MainWindow::buildMenus()
{
    auto* back = new QAction(glyphIcon(Glyph::Back), "&Back", this);
    auto* forward = new QAction(glyphIcon(Glyph::Forward), "&Forward", this);
    back->setShortcut(QKeySequence("Alt+Left"));
    forward->setShortcut(QKeySequence("Alt+Right"));
    connect(back, &QAction::triggered, &m_workspace, &Workspace::goBack);
    connect(forward, &QAction::triggered, &m_workspace, &Workspace::goForward);
    const auto enableSteps = [this, back, forward] {
        back->setEnabled(m_workspace.canGoBack());
        forward->setEnabled(m_workspace.canGoForward());
    };
    connect(&m_workspace, &Workspace::viewChanged, this, enableSteps);
    enableSteps();

    m_fileActions->fill(*menuBar()->addMenu("&File"), m_sidebar->sources().labellingActions());
    fillViewMenu(*menuBar()->addMenu("&View"), {m_shown,
                                                m_appearance,
                                                m_settings,
                                                m_pages,
                                                {back, forward},
                                                {m_showsSources, m_showsFilters, m_showsInspector}});
    menuBar()->addMenu("&Share")->addActions(m_shareActions->actions());
    fillHelpMenu(*menuBar()->addMenu("&Help"));
    menuBar()->setCornerWidget(makeCorner({back, forward}));
}

QWidget* MainWindow::makeCorner(const QList<QAction*>& steps)
{
    QWidget* corner = inRow({});
    corner->layout()->setContentsMargins(0, gridUnit / 2, gridUnit, gridUnit / 2);
    for (QAction* step : steps) {
        auto* button = new QToolButton;
        button->setDefaultAction(step);
        button->setAutoRaise(true);
        button->setAccessibleName(step->iconText());
        corner->layout()->addWidget(button);
    }
    QAction* share = m_shareActions->actions().front();
    QPushButton* button = makeButton(share->iconText());
    button->setProperty(FlatStyle::accentProperty, true);
    button->setToolTip("This chart as an image, and these rows as Markdown (" + share->shortcut().toString() + ")");
    button->setEnabled(share->isEnabled());
    connect(button, &QPushButton::clicked, share, &QAction::trigger);
    connect(share, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QToolButton* more = makeIconButton(Glyph::Down, "Other ways to share");
    attachMenu(*more, [this](QMenu& menu) { menu.addActions(m_shareActions->actions().mid(1)); });
    corner->layout()->addWidget(button);
    corner->layout()->addWidget(more);
    return corner;
}

QAction* MainWindow::makePartSwitch(const QString& name, const QString& shortcut)
{
    const QString key = "window/shows-" + name.toLower();
    auto* action = new QAction(name, this);
    action->setShortcut(shortcut);
    action->setCheckable(true);
    action->setChecked(m_settings.value(key, true).toBool());
    connect(action, &QAction::toggled, this, [this, key](bool isShown) {
        m_settings.setValue(key, isShown);
        follow();
    });
    return action;
}

void MainWindow::takeDataset(bool isNew)
{
    const Dataset& dataset = *m_workspace.dataset();
    m_recipeWatcher.watch(dataset.lint);
    std::vector<std::string> names;
    std::ranges::transform(dataset.sources, std::back_inserter(names),
                           [](const SourceSummary& source) { return sourceName(source.path); });
    setWindowTitle(names.empty() ? "Sweepscope" : plain(joinAtMost(names, 2) + " – Sweepscope"));
    // Only for the file that was just opened: a folder's tables may be of no interest.
    const auto isOfNewest = [&dataset](const ColumnQuestion& question) {
        return question.problem.path == dataset.sources.back().path;
    };
    if (isNew && std::ranges::any_of(dataset.questions, isOfNewest)) {
        m_fileActions->askAboutColumns();
    }
}

void MainWindow::follow()
{
    const Dataset& dataset = *m_shown.view()->dataset;
    // Only a run needs nothing to be open.
    const bool isEmpty = dataset.sources.empty() && page().about().id != PageId::Runs;
    m_stack->setCurrentWidget(isEmpty ? static_cast<QWidget*>(m_welcome) : &page());
    for (int i = 0; i < m_stack->count(); ++i) {
        // Else the largest page would decide how small the window can be.
        const auto policy = i == m_stack->currentIndex() ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        m_stack->widget(i)->setSizePolicy(policy, policy);
    }
    const bool hasSidebar = !isEmpty && page().about().showsResults;
    m_sidebar->showParts(hasSidebar && m_showsSources->isChecked(), hasSidebar && m_showsFilters->isChecked(),
                         dataset.points.empty() ? nullptr : page().sidePanel());
    m_inspector->inspect(page().inspected());
    m_inspector->setVisible(!m_inspector->isEmpty() && m_showsInspector->isChecked());
    m_rail->refresh();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    // The window stays until the server has stopped; closing it again kills that.
    if (m_launcher.isRunning()) {
        connect(&m_launcher, &RunLauncher::ended, this, &QWidget::close, Qt::UniqueConnection);
        m_launcher.cancel();
        m_workspace.showPage(PageId::Runs);
        event->ignore();
        return;
    }
    m_settings.setValue(geometryKey, saveGeometry());
    m_keeper.finish();
    m_workspace.cancel();
    QMainWindow::closeEvent(event);
}

void MainWindow::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton) {
        m_workspace.goBack();
    } else if (event->button() == Qt::ForwardButton) {
        m_workspace.goForward();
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
