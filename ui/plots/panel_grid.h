#pragma once

#include "ui/workspace/explore_state.h"

#include <QScrollArea>

#include <map>

class QWidget;

namespace sweepscope {

class PanelView;

/// The chart's panels as small multiples, sized so that whole rows fill the view.
class PanelGrid : public QScrollArea {
    Q_OBJECT
public:
    explicit PanelGrid(ExploreState& state, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override { return {300, 220}; }
    /// Its place in the chart.
    std::size_t firstInSight() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    struct Grid {
        int columns = 1;
        int rows = 1;
        int rowsInView = 1;
        QSize cell;
    };

    static Grid gridFor(int panels, QSize room);
    void showView();
    void arrange();
    void revealSelection();
    /// Of thousands of panels only those in sight have a view, and a row on either side for the Tab key to reach.
    void placeViews();
    void placeRow(std::size_t row);
    /// Nothing for a panel that is not in the grid.
    std::optional<int> topOf(const PanelKey& key) const;
    std::optional<int> topOfSelection() const;

    ExploreState& m_state;
    /// What `m_shown` points into.
    ExploreViewPtr m_view;
    /// The chart's panels, or the one that is enlarged.
    std::vector<const ChartPanel*> m_shown;
    Grid m_grid;
    /// By their panel's place in the chart.
    std::map<std::ptrdiff_t, PanelView*> m_views;
    std::optional<PanelKey> m_enlarged;
};

} // namespace sweepscope
