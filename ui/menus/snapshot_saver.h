#pragma once

#include "core/sources/snapshot/writing.h"
#include "ui/workspace/explore_state.h"
#include "ui/workspace/report_source.h"

#include <QAction>
#include <QCoroTask>
#include <QObject>

class QMainWindow;

namespace sweepscope {

/// Share → Save Snapshot: asks for the author's words, then for the file, and saves off the GUI thread.
class SnapshotSaver : public QObject {
    Q_OBJECT
public:
    SnapshotSaver(ExploreState& explore, QMainWindow& window);

    void askForWords(const ReportSource& source);

private:
    void askForFile(const ReportSource& source, bool onlyShown);
    QCoro::Task<> save(ReportSource source, bool onlyShown);

    ExploreState& m_explore;
    QMainWindow& m_window;
    /// Kept until it is saved, so that a refusal costs no typing.
    SnapshotRequest m_request;
};

} // namespace sweepscope
