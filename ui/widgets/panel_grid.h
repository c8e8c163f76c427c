#pragma once

#include "ui/state/explore_state.h"

#include <QScrollArea>

namespace sweepscope {

class PanelView;

/// The chart's panels as small multiples, sized so that whole rows fill the view.
class PanelGrid : public QScrollArea {
    Q_OBJECT
public:
    explicit PanelGrid(ExploreState& state, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override { return {320, 240}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showView();
    void arrange();
    void revealSelection();

    ExploreState& m_state;
    /// One for each panel of the chart, in its order.
    std::vector<PanelView*> m_views;
    std::optional<PanelKey> m_enlarged;
};

} // namespace sweepscope
