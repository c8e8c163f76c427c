#pragma once

#include "ui/state/compare_state.h"
#include "ui/state/explore_state.h"
#include "ui/state/recent_paths.h"
#include "ui/state/recipe_watcher.h"
#include "ui/state/run_launcher.h"
#include "ui/state/source_watcher.h"
#include "ui/theme/appearance.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;
class QToolButton;

namespace sweepscope {

class ExplorePage;
class FileActions;
class HistoryPage;
class LintPage;
class PageTabs;
class RunsPage;

/// Sources and filters on the left, a page in the middle, the inspector on the right.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// Opens the request's paths. Layout, theme and recent paths are kept in `settings`.
    MainWindow(QSettings& settings, const LoadRequest& request, QWidget* parent = nullptr);
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }
    ExploreState& explore() { return m_explore; }
    CompareState& compare() { return m_compare; }
    Appearance& appearance() { return m_appearance; }
    RunLauncher& launcher() { return m_launcher; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addDock(const QString& title, const QString& shortcut, QWidget* content, Qt::DockWidgetArea area);
    void buildStatusBar();
    void restoreLayout();
    void takeDataset(bool sameSources);
    void showView();
    void choosePages();
    void revealInspector();

    QSettings& m_settings;
    Appearance m_appearance;
    RecentPaths m_recent;
    Workspace m_workspace;
    ExploreState m_explore;
    CompareState m_compare;
    RunLauncher m_launcher;
    RecipeWatcher m_recipeWatcher;
    SourceWatcher m_sourceWatcher{m_workspace};
    QStackedWidget* m_pages;
    ExplorePage* m_explorePage;
    HistoryPage* m_historyPage;
    LintPage* m_lintPage;
    RunsPage* m_runsPage;
    PageTabs* m_pageTabs;
    FileActions* m_fileActions;
    QDockWidget* m_inspectorDock = nullptr;
    /// The inspector opens with the first selection; after that it is the user's to close.
    bool m_inspectorRevealed = false;
    QLabel* m_summary;
    QToolButton* m_findingsButton;
    QToolButton* m_problemsButton;
    QToolButton* m_columnsButton;
};

} // namespace sweepscope
