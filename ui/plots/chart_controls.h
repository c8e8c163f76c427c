#pragma once

#include "core/curves/axis_choice.h"
#include "core/curves/pareto.h"
#include "ui/plots/chart_switches.h"
#include "ui/workspace/explore_state.h"

#include <QLayout>
#include <QWidget>

class QComboBox;

namespace sweepscope {

/// The bar over the charts of Explore and Compare: both axes and their switches, and whatever else the page adds.
class ChartControls : public QWidget {
    Q_OBJECT

public:
    explicit ChartControls(ExploreState& shown);

    /// Those of the charts on show.
    void showAxes(Axes axes);
    QWidget* makeSwitch(ChartSwitch::Id id);
    void add(QWidget* control) { layout()->addWidget(control); }

private:
    QWidget* makeAxisPicker(const QString& axis, QComboBox* box, std::optional<Metric> AxisRequest::* request);
    QWidget* makeReadOffValue();

    ExploreState& m_shown;
    QComboBox* m_xBox;
    QComboBox* m_yBox;
};

} // namespace sweepscope
