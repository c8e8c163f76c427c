#include "ui/plots/chart_controls.h"

#include "core/recipes/measure.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"

#include <QAbstractSpinBox>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLocale>

namespace sweepscope {

ChartControls::ChartControls(ExploreState& shown) : m_shown(shown), m_xBox(new QComboBox), m_yBox(new QComboBox)
{
    new FlowLayout(this, {gridUnit + 4, gridUnit / 2});
    add(inRow({makeAxisPicker("Y", m_yBox, &AxisRequest::y), makeSwitch(ChartSwitch::LogY)}));
    add(inRow({makeAxisPicker("X", m_xBox, &AxisRequest::x), makeSwitch(ChartSwitch::LogX)}));
    add(makeSwitch(ChartSwitch::LoadLabels));
    add(inRow({makeSwitch(ChartSwitch::ReadOff), makeReadOffValue()}));
}

QWidget* ChartControls::makeAxisPicker(const QString& axis, QComboBox* box,
                                       std::optional<Metric> AxisRequest::* request)
{
    box->setAccessibleName(axis + " axis");
    box->setMaxVisibleItems(30);
    connect(box, &QComboBox::activated, this, [this, box, request] {
        const auto metric = static_cast<Metric>(box->currentData().toInt());
        m_shown.editOptions([&](ChartOptions& options) { options.axes.*request = metric; });
    });
    return inRow({makeCaption(axis), box});
}

QWidget* ChartControls::makeSwitch(ChartSwitch::Id id)
{
    const ChartSwitch own = chartSwitchesOf(m_shown).at(id);
    auto* box = new QCheckBox(own.boxText);
    box->setAccessibleName(QString(own.menuText).remove('&'));
    box->setToolTip(box->accessibleName() + " (" + own.shortcut + ")");
    connect(box, &QCheckBox::clicked, this, own.turn);
    connect(&m_shown.workspace(), &Workspace::viewChanged, box, [box, isOn = own.isOn] { box->setChecked(isOn()); });
    return box;
}

QWidget* ChartControls::makeReadOffValue()
{
    auto* value = new ExactSpinBox;
    value->setAccessibleName("Read-off value");
    value->setLocale(QLocale::c());
    value->setDecimals(6);
    value->setRange(0, 1e12);
    value->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    value->setKeyboardTracking(false);
    value->hide();
    connect(value, &QDoubleSpinBox::valueChanged, this, [this](double x) {
        m_shown.editPresentation([x](Presentation& presentation) { presentation.annotations.readOffAt = x; });
    });
    connect(&m_shown, &ExploreState::presentationChanged, this, [this, value] {
        const auto x = m_shown.presentation().annotations.readOffAt;
        const QSignalBlocker blocker(value);
        value->setValue(x.value_or(0));
        value->setVisible(x.has_value());
    });
    return value;
}

void ChartControls::showAxes(Axes axes)
{
    fillWithMetrics(*m_xBox, m_shown.view()->metrics, axes.x);
    fillWithMetrics(*m_yBox, m_shown.view()->metrics, axes.y);
}

} // namespace sweepscope
