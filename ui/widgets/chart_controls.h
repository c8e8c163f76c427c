#pragma once

#include "ui/state/explore_state.h"

#include <QWidget>

class QComboBox;

namespace sweepscope {

/// Axis pickers and the chart's switches. Each switch is an action, which the View menu lists too.
class ChartControls : public QWidget {
    Q_OBJECT
public:
    explicit ChartControls(ExploreState& state, QWidget* parent = nullptr);

    const QList<QAction*>& switches() const { return m_switches; }

private:
    QWidget* makeAxisPicker(const QString& axis, QComboBox* box, std::optional<Metric> AxisRequest::* request);
    QWidget* makeSwitch(const QString& menuText, const QString& boxText, const QString& shortcut,
                        const std::function<bool()>& isOn, const std::function<void(bool)>& turn);
    QWidget* makeOptionSwitch(const QString& menuText, const QString& boxText, const QString& shortcut,
                              bool ChartOptions::* option);
    QWidget* makeReadOff();
    void showAxes();

    ExploreState& m_state;
    QComboBox* m_xBox;
    QComboBox* m_yBox;
    QList<QAction*> m_switches;
};

} // namespace sweepscope
