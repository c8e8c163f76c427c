#include "ui/widgets/chart_controls.h"

#include "ui/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>

#include <algorithm>

namespace sweepscope {
namespace {

/// Where most fronts can be read: the middle of their marks, to two digits.
double typicalX(const Chart& chart)
{
    std::vector<double> xs;
    for (const ChartPanel& panel : chart.panels) {
        for (const Curve& curve : panel.curves) {
            for (const Mark& mark : curve.front.best) {
                if (panel.axes.x == chart.axes.x) {
                    xs.push_back(mark.x);
                }
            }
        }
    }
    return xs.empty() ? 1 : QString::number(median(xs), 'g', 2).toDouble();
}

} // namespace

ChartControls::ChartControls(ExploreState& state, QWidget* parent)
    : QWidget(parent), m_state(state), m_xBox(new QComboBox), m_yBox(new QComboBox)
{
    auto* layout = new FlowLayout(this, {14, 4});
    layout->addWidget(inRow({makeAxisPicker("Y", m_yBox, &AxisRequest::y),
                             makeOptionSwitch("Logarithmic &Y Axis", "Log", "Ctrl+Shift+Y", &ChartOptions::logY)}));
    layout->addWidget(inRow({makeAxisPicker("X", m_xBox, &AxisRequest::x),
                             makeOptionSwitch("Logarithmic &X Axis", "Log", "Ctrl+Shift+X", &ChartOptions::logX)}));
    layout->addWidget(makeReadOff());
    layout->addWidget(makeSwitch(
        "&Concurrency Labels", "Concurrency", "Ctrl+L",
        [this] { return m_state.presentation().annotations.loadLabels; },
        [this](bool on) { m_state.editPresentation([on](Presentation& p) { p.annotations.loadLabels = on; }); }));
    layout->addWidget(makeOptionSwitch("&Every Series", "Every series", "Ctrl+Shift+A", &ChartOptions::everySeries));
    connect(&state, &ExploreState::viewChanged, this, &ChartControls::showAxes);
}

QWidget* ChartControls::makeAxisPicker(const QString& axis, QComboBox* box,
                                       std::optional<Metric> AxisRequest::* request)
{
    auto* label = new QLabel("&" + axis);
    label->setBuddy(box);
    box->setAccessibleName(axis + " axis");
    box->setMaxVisibleItems(30);
    connect(box, &QComboBox::activated, this, [this, box, request] {
        const auto metric = static_cast<Metric>(box->currentData().toInt());
        m_state.editOptions([&](ChartOptions& options) { options.axes.*request = metric; });
    });
    return inRow({label, box});
}

QWidget* ChartControls::makeSwitch(const QString& menuText, const QString& boxText, const QString& shortcut,
                                   const std::function<bool()>& isOn, const std::function<void(bool)>& turn)
{
    auto* action = new QAction(menuText, this);
    action->setCheckable(true);
    action->setShortcut(shortcut);
    m_switches.push_back(action);

    auto* box = new QCheckBox(boxText);
    box->setAccessibleName(action->iconText());
    box->setToolTip(action->iconText() + " (" + shortcut + ")");
    connect(box, &QCheckBox::clicked, this, turn);
    connect(action, &QAction::triggered, this, turn);
    // A new view is always followed by this signal too.
    connect(&m_state, &ExploreState::presentationChanged, this, [action, box, isOn] {
        action->setChecked(isOn());
        box->setChecked(isOn());
    });
    return box;
}

QWidget* ChartControls::makeOptionSwitch(const QString& menuText, const QString& boxText, const QString& shortcut,
                                         bool ChartOptions::* option)
{
    return makeSwitch(
        menuText, boxText, shortcut, [this, option] { return m_state.options().*option; },
        [this, option](bool on) { m_state.editOptions([&](ChartOptions& options) { options.*option = on; }); });
}

QWidget* ChartControls::makeReadOff()
{
    const auto readOffAt = [this](std::optional<double> x) {
        m_state.editPresentation([x](Presentation& presentation) { presentation.annotations.readOffAt = x; });
    };
    QWidget* onOff = makeSwitch(
        "&Read-off Line", "Read off", "Ctrl+I",
        [this] { return m_state.presentation().annotations.readOffAt.has_value(); },
        [this, readOffAt](bool on) { readOffAt(on ? std::optional(typicalX(m_state.view()->chart)) : std::nullopt); });

    auto* value = new ExactSpinBox;
    value->setAccessibleName("Read-off value");
    value->setLocale(QLocale::c());
    value->setDecimals(6);
    value->setRange(0, 1e12);
    value->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    value->setKeyboardTracking(false);
    value->hide();
    connect(value, &QDoubleSpinBox::valueChanged, this, readOffAt);
    connect(&m_state, &ExploreState::presentationChanged, this, [this, value] {
        const auto x = m_state.presentation().annotations.readOffAt;
        const QSignalBlocker blocker(value);
        value->setValue(x.value_or(0));
        value->setVisible(x.has_value());
    });
    return inRow({onOff, value});
}

void ChartControls::showAxes()
{
    const ExploreView& view = *m_state.view();
    fillWithMetrics(*m_xBox, view.metrics, view.chart.axes.x);
    fillWithMetrics(*m_yBox, view.metrics, view.chart.axes.y);
}

} // namespace sweepscope
