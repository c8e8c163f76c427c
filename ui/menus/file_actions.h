#pragma once

#include "ui/workspace/recent_paths.h"
#include "ui/workspace/workspace.h"
#include "ui/workspace/workspace_keeper.h"

#include <QFileDialog>
#include <QObject>

class QAction;
class QMainWindow;
class QMenu;
class QMimeData;

namespace sweepscope {

class Figure;

/// Opening sources.
class FileActions : public QObject {
    Q_OBJECT
public:
    FileActions(Workspace& workspace, WorkspaceKeeper& keeper, RecentPaths& recent, QMainWindow& window);

    void fill(QMenu& menu, const QList<QAction*>& labelling);
    /// Files, a folder, a URL, the clipboard, the demo, a review and a new run.
    const QList<QAction*>& openActions() const { return m_openActions; }

    /// Every way of opening ends here.
    void open(const QStringList& paths);
    /// What was dropped or pasted: local files, a URL, or text.
    static bool canOpen(const QMimeData& data);
    void openData(const QMimeData& data);

    void askAboutColumns();

Q_SIGNALS:

    /// Empty where the user is to type it.
    void urlRequested(const QString& url);
    void reviewRequested();

private:
    void askToOpen(QFileDialog::FileMode mode);

    void fillRecent(QMenu& menu);
    void paste();
    Workspace& m_workspace;
    WorkspaceKeeper& m_keeper;
    RecentPaths& m_recent;
    QMainWindow& m_window;
    QList<QAction*> m_openActions;
};

} // namespace sweepscope
