#pragma once

#include "ui/widgets/chip_bar.h"
#include "ui/workspace/explore_state.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace sweepscope {

class TableView;

/// The configurations that meet the limits, the cheapest first, and the fleet that a rate takes.
class BestView : public QWidget {
    Q_OBJECT

public:
    explicit BestView(ExploreState& state, QWidget* parent = nullptr);

Q_SIGNALS:
    void pricesRequested();
    void sloRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showView();
    void applyRate();

    ExploreState& m_state;
    ExploreViewPtr m_view;
    QLineEdit* m_rate;
    QWidget* m_sloButton;
    QLabel* m_answer;
    ChipBar* m_method;
    TableView* m_table;
};

} // namespace sweepscope
