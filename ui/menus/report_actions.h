#pragma once

#include "ui/state/explore_state.h"
#include "ui/state/report_source.h"
#include "ui/state/workspace.h"

class QAction;
class QMainWindow;

namespace sweepscope {

/// Export for PR and Copy as Markdown: of the comparison while its page shows, and else of the Explore page.
class ReportActions : public QObject {
    Q_OBJECT

public:
    ReportActions(Workspace& workspace, ExploreState& explore, CompareState& compare, QMainWindow& window);

    const QList<QAction*>& actions() const { return m_actions; }

private:
    ReportSource source() const;
    void askToExport();
    QCoro::Task<> copy();

    Workspace& m_workspace;
    ExploreState& m_explore;
    CompareState& m_compare;
    QMainWindow& m_window;
    QList<QAction*> m_actions;
    QString m_folder;
};

} // namespace sweepscope
