#pragma once

#include "ui/state/explore_state.h"

#include <QSplitter>

class QLabel;
class QListWidget;
class QTabWidget;

namespace sweepscope {

class BestView;
class ChartControls;
class PanelGrid;
class TableView;

/// The charts, over tabs that list points, the best of them, evals, read-off values and unreadable input.
class ExplorePage : public QSplitter {
    Q_OBJECT
public:
    enum class Tab : std::uint8_t { Points, Best, Accuracy, ReadOff, Problems, Notes };

    explicit ExplorePage(ExploreState& state, QWidget* parent = nullptr);

    void showTab(Tab tab);
    const QList<QAction*>& chartSwitches() const;
    BestView& bestView() const { return *m_best; }

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeChartArea();
    void showView();
    void showDataset(const Dataset& before);
    void showCaveats();
    void followReadOff();

    ExploreState& m_state;
    std::shared_ptr<const Dataset> m_dataset;
    ChartControls* m_controls;
    PanelGrid* m_grid;
    QLabel* m_nothingPasses;
    QLabel* m_caveats;
    QTabWidget* m_tabs;
    BestView* m_best;
    TableView* m_evals;
    QListWidget* m_problems;
    QListWidget* m_notes;
    bool m_hasLimits = false;
};

} // namespace sweepscope
