#pragma once

#include "ui/state/explore_state.h"
#include "ui/state/recent_paths.h"
#include "ui/state/workspace.h"

#include <QFileDialog>

class QMainWindow;
class QMenu;
class QMimeData;

namespace sweepscope {

class Figure;

/// Opening sources, and getting the chart out.
class FileActions : public QObject {
    Q_OBJECT
public:
    FileActions(Workspace& workspace, ExploreState& explore, RecentPaths& recent, QMainWindow& window);

    void fill(QMenu& menu, QAction* describeSource, const QList<QAction*>& reportActions);
    /// Files, a folder, a URL, the clipboard, the demo, a review and a new run.
    const QList<QAction*>& openActions() const { return m_openActions; }

    /// Every way of opening ends here.
    void open(const QStringList& paths);
    /// What was dropped or pasted: local files, a URL, or text.
    static bool canOpen(const QMimeData& data);
    void openData(const QMimeData& data);

    void askAboutColumns();

Q_SIGNALS:
    void runRequested();
    /// Empty where the user is to type it.
    void urlRequested(const QString& url);
    void reviewRequested();

private:
    QFileDialog* makeDialog(const QString& title);
    void askToOpen(QFileDialog::FileMode mode);
    void askToSave();
    void save(const QString& path);
    void copy();
    void fillRecent(QMenu& menu);
    void paste();
    /// Hands the redacted chart to `deliver`, and tells how that went.
    void exportChart(const std::function<Outcome<QString>(const Figure&)>& deliver);

    Workspace& m_workspace;
    ExploreState& m_explore;
    RecentPaths& m_recent;
    QMainWindow& m_window;
    QList<QAction*> m_openActions;
};

} // namespace sweepscope
