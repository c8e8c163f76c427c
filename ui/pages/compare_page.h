#pragma once

#include "ui/state/compare_state.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace sweepscope {

class ComparisonTabs;
class PanelPicture;

/// The sides and their verdict, over one curve's fronts and ratio, over the tables.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(CompareState& state, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeChartArea();
    void showView();
    void showVerdict();
    void showCurve();

    CompareState& m_state;
    QLabel* m_verdict;
    QComboBox* m_curves;
    PanelPicture* m_fronts;
    PanelPicture* m_ratio;
    QWidget* m_chartArea;
    ComparisonTabs* m_tabs;
};

} // namespace sweepscope
