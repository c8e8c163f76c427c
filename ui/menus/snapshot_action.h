#pragma once

#include "core/sources/snapshot/writing.h"
#include "ui/state/explore_state.h"

#include <QAction>
#include <QCoroTask>

class QMainWindow;

namespace sweepscope {

/// File → Save Snapshot: asks for the author's words, then for the file, and saves off the GUI thread.
class SnapshotAction : public QAction {
    Q_OBJECT
public:
    SnapshotAction(ExploreState& explore, QMainWindow& window);

private:
    void askForWords();
    void askForFile(const ExploreViewPtr& view, bool onlyShown);
    QCoro::Task<> save(ExploreViewPtr view, bool onlyShown);

    ExploreState& m_explore;
    QMainWindow& m_window;
    /// Kept until it is saved, so that a refusal costs no typing.
    SnapshotRequest m_request;
};

} // namespace sweepscope
