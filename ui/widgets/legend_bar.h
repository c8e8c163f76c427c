#pragma once

#include "ui/state/explore_state.h"

#include <QScrollArea>

namespace sweepscope {

/// A button for each front. A click isolates it, or expands a hardware into its series.
class LegendBar : public QScrollArea {
    Q_OBJECT
public:
    explicit LegendBar(ExploreState& state, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void fitHeight();

    ExploreState& m_state;
};

} // namespace sweepscope
