#include "ui/sidebar/limit_panel.h"

#include "core/support/text.h"
#include "ui/qt_text.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>
#include <array>
#include <utility>

namespace sweepscope {
namespace {

/// In the order of Limit::Relation.
constexpr std::array typedRelations{"<", "<=", ">=", ">"};

Metric metricIn(const QComboBox& box)
{
    return static_cast<Metric>(box.currentData().toInt());
}

} // namespace

LimitPanel::LimitPanel(ExploreState& state, QWidget* parent)
    : QWidget(parent), m_state(state), m_rowLayout(new QVBoxLayout), m_fault(makeWrappingLabel("Fault in a limit"))
{
    QToolButton* add = makeIconButton(Glyph::Add, "Add limit");
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeCaption("Limits"), 1);
    heading->addWidget(add);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(heading);
    m_rowLayout->setSpacing(gridUnit / 2);
    layout->addLayout(m_rowLayout);
    layout->addWidget(m_fault);
    m_fault->hide();
    hide();

    connect(add, &QToolButton::clicked, this, [this] {
        addRow(m_state.view()->chart.axes.y);
        m_rows.back().metric->setFocus();
    });
    connect(&state, &ExploreState::viewChanged, this, &LimitPanel::showView);
}

void LimitPanel::addRow(Metric metric)
{
    const Row row = m_rows.emplace_back(Row{new QWidget, new QComboBox, new QComboBox, new QLineEdit});
    const QString name = QString("Limit %1").arg(m_rows.size());
    row.metric->setAccessibleName(name + " metric");
    row.metric->setMaxVisibleItems(30);
    row.relation->setAccessibleName(name + " relation");
    row.relation->addItems({"<", "≤", "≥", ">"});
    row.value->setAccessibleName(name + " value");

    row.relation->setFixedWidth(5 * gridUnit);
    row.value->setFixedWidth(7 * gridUnit);
    auto* layout = new QHBoxLayout(row.widget);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(row.metric, 1);
    layout->addWidget(row.relation);
    layout->addWidget(row.value);
    m_rowLayout->addWidget(row.widget);
    showMetric(row, metric);

    connect(row.metric, &QComboBox::activated, this, [this, row] {
        showMetric(row, metricIn(*row.metric));
        row.value->clear();
        apply();
    });
    connect(row.relation, &QComboBox::activated, this, &LimitPanel::apply);
    whenTyped(*row.value, *this, [this] { apply(); });
}

void LimitPanel::showMetric(const Row& row, Metric metric) const
{
    fillWithMetrics(*row.metric, m_metrics, metric);
    // The sidebar is narrower than some names.
    row.metric->setMinimumWidth(0);
    row.metric->setMaximumWidth(QWIDGETSIZE_MAX);
    row.metric->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto relation = info(metric).better == Better::Lower ? Limit::Relation::AtMost : Limit::Relation::AtLeast;
    row.relation->setCurrentIndex(static_cast<int>(relation));
    row.metric->setToolTip(tooltip(labelWithUnit(metric)));
    row.value->setPlaceholderText(plain(replaced(info(metric).unit, "/user", "")));
    row.value->setToolTip(latencyOf(metric) ? "In milliseconds, or with a unit, as in 2 s" : plain(info(metric).unit));
}

void LimitPanel::showView()
{
    const ExploreView& view = *m_state.view();
    setVisible(!view.dataset->points.empty());
    const std::vector<Limit>& limits = m_state.options().filter.allLimits();
    if (limits == m_shown && view.metrics == m_metrics) {
        return;
    }
    m_shown = limits;
    m_metrics = view.metrics;
    for (const Row& row : std::exchange(m_rows, {})) {
        // Losing the focus would apply what is typed in it.
        row.value->disconnect(this);
        delete row.widget;
    }
    m_fault->hide();
    for (const Limit& limit : limits) {
        addRow(limit.metric);
        m_rows.back().relation->setCurrentIndex(static_cast<int>(limit.relation));
        m_rows.back().value->setText(plain(exact(limit.bound) + (latencyOf(limit.metric) ? " ms" : "")));
    }
    for (const Metric usual : {Metric::Interactivity, Metric::TtftP99}) {
        if (m_rows.size() < 2 && m_metrics.contains(usual) && std::ranges::count(limits, usual, &Limit::metric) == 0) {
            addRow(usual);
        }
    }
}

Outcome<std::vector<Limit>> LimitPanel::typedLimits() const
{
    std::vector<Limit> limits;
    for (const Row& row : m_rows) {
        if (row.value->text().trimmed().isEmpty()) {

            continue;
        }
        const auto limit = Limit::parse(std::string(info(metricIn(*row.metric)).name) +
                                        typedRelations.at(static_cast<std::size_t>(row.relation->currentIndex())) +
                                        row.value->text().toStdString());
        if (!limit) {
            return failure(limit.error());
        }
        limits.push_back(*limit);
    }
    return limits;
}

void LimitPanel::apply()
{
    const auto limits = typedLimits();
    m_fault->setVisible(!limits);
    if (!limits) {
        m_fault->setText(html(capitalised(limits.error()) + "."));
        return;
    }
    m_shown = *limits;
    m_state.editOptions([this](ChartOptions& options) { options.filter.setLimits(m_shown); });
}

} // namespace sweepscope
