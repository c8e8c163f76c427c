#pragma once

#include "core/sources/loader.h"
#include "ui/widgets/chip_bar.h"
#include "ui/workspace/explore_state.h"
#include "ui/workspace/source_watcher.h"

#include <QWidget>

class QLabel;

namespace sweepscope {

/// The fronts of one run's folder, drawn again as each point arrives. It is apart from the sources that are open.
class RunView : public QWidget {
    Q_OBJECT
public:
    /// `request` gives the hardware tables.
    explicit RunView(const LoadRequest& request, QWidget* parent = nullptr);
    ~RunView() override;

    /// An empty path shows nothing.
    void showRun(const std::string& folder);
    const std::string& folder() const { return m_folder; }
    const ExploreView& view() const { return *m_state.view(); }

Q_SIGNALS:
    void viewChanged();
    /// By a click on a badge. Only a run that is open as a source has its findings on the Lint page.
    void findingsRequested();

private:
    void showView();

    std::string m_folder;
    Workspace m_workspace;
    SourceWatcher m_watcher{m_workspace};
    ExploreState m_state{m_workspace};
    QWidget* m_legend;
    QWidget* m_grid;
    QLabel* m_nothing;
    QLabel* m_answer;
    ChipBar* m_caveats;
};

} // namespace sweepscope
