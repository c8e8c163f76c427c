#pragma once

#include "core/sources/loader.h"
#include "ui/runs/run_launcher.h"
#include "ui/theme/appearance.h"
#include "ui/workspace/explore_state.h"
#include "ui/workspace/recent_paths.h"
#include "ui/workspace/recipe_watcher.h"
#include "ui/workspace/source_watcher.h"
#include "ui/workspace/workspace_keeper.h"

#include <QMainWindow>

class QAction;
class QSettings;
class QStackedWidget;
class QWidget;

namespace sweepscope {

class FileActions;
class Inspector;
class NoticeBar;
class OverviewPage;
class Page;
class Rail;
class ShareActions;
class Sidebar;
class WelcomePage;

/// From the left: the rail of pages, the sidebar, the page, and the inspector.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Opens the request's paths in `view`; without any, it comes back to the last workspace. That is kept beside
    /// `settings`, which hold the layout, theme and recent paths.
    MainWindow(QSettings& settings, const LoadRequest& request, const View& view = {});
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }
    ExploreState& explore() { return m_shown; }
    Appearance& appearance() { return m_appearance; }
    RunLauncher& launcher() { return m_launcher; }
    /// Something is being read or worked out for what is on show.
    bool isBusy() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    Page& page() const { return *m_pages.at(static_cast<qsizetype>(m_workspace.view().page)); }
    void layOut();
    void buildMenus();
    QWidget* makeCorner(const QList<QAction*>& steps);
    QAction* makePartSwitch(const QString& name, const QString& shortcut);
    void takeDataset(bool isNew);
    void follow();

    QSettings& m_settings;
    Appearance m_appearance;
    RecentPaths m_recent;
    Workspace m_workspace;
    WorkspaceKeeper m_keeper{m_workspace, m_settings};
    ExploreState m_shown{m_workspace};
    RunLauncher m_launcher;
    RecipeWatcher m_recipeWatcher;
    SourceWatcher m_sourceWatcher{m_workspace};

    FileActions* m_fileActions;
    ShareActions* m_shareActions;
    OverviewPage* m_overview;
    /// In the order of their ids.
    QList<Page*> m_pages;
    WelcomePage* m_welcome;
    QStackedWidget* m_stack;
    Rail* m_rail;
    Sidebar* m_sidebar;
    NoticeBar* m_notices;
    Inspector* m_inspector;
    QAction* m_showsSources;
    QAction* m_showsFilters;
    QAction* m_showsInspector;
};

} // namespace sweepscope
