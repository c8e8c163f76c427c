#include "ui/pages/history_page.h"

#include "core/render/plot/comparison_chart.h"
#include "core/render/text/history_report.h"
#include "core/support/dates.h"
#include "ui/lint/picker_bar.h"
#include "ui/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panel_picture.h"
#include "ui/widgets/plain_tree.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSplitter>

#include <algorithm>

namespace sweepscope {

HistoryPage::HistoryPage(QWidget* parent)
    : QWidget(parent),
      m_series(makePicker("Series")),
      m_metrics(new QComboBox),
      m_atLabel(new QLabel),
      m_at(new ExactSpinBox),
      m_bar(inRow({m_series, m_metrics, m_atLabel, m_at})),
      m_hint(makeWrappingLabel("History hint")),
      m_picture(new PanelPicture("History chart",
                                 [this](const MarkHit& hit) { return describe(static_cast<int>(hit.mark->x)); })),
      m_table(new TableView("Days")),
      m_shifts(new TableView("Lasting shifts"))
{
    m_metrics->setAccessibleName("Metric over time");
    m_series->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_at->setAccessibleName("Read each day at");
    m_at->setDecimals(3);
    m_at->setRange(0, 1e9);
    m_at->setKeyboardTracking(false);
    m_at->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_shifts);
    splitter->addWidget(m_picture);
    splitter->addWidget(m_table);
    splitter->setSizes({1700, 5500, 2800});
    m_shifts->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 6);
    layout->addWidget(m_bar);
    layout->addWidget(m_hint);
    layout->addWidget(splitter, 1);

    connect(m_series, &QComboBox::activated, this, [this] {
        m_picked.reset();
        showSeries({});
    });
    connect(m_shifts, &TableView::rowSelected, this, [this](std::size_t row) {
        m_series->setCurrentIndex(m_past->seriesOfShifts.at(row));
        m_picked.reset();
        m_metric.reset();
        showSeries({});
    });
    connect(m_metrics, &QComboBox::activated, this, [this] {
        m_metric = static_cast<Metric>(m_metrics->currentData().toInt());
        showSeries(m_history.at);
    });
    connect(m_at, &QDoubleSpinBox::valueChanged, this, [this](double at) { showSeries(at); });
    connect(m_picture, &PanelPicture::markClicked, this, [this](double day) { pick(static_cast<int>(day)); });
    connect(m_table, &TableView::rowPicked, this, [this](std::size_t row) { pick(m_history.days.at(row).day); });
    showSeries({});
}

void HistoryPage::setDataset(std::shared_ptr<const Dataset> dataset)
{
    m_dataset = std::move(dataset);
    takeDataset();
}

void HistoryPage::showEvent(QShowEvent* /*event*/)
{
    takeDataset();
}

HistoryPage::Past HistoryPage::pastOf(const std::shared_ptr<const Dataset>& dataset)
{
    const PointList points = Filter().select(dataset->points);
    Past past{dataset, datedSeriesOf(points), NoiseModel(points, {}, {}), dataset->metrics()};
    const std::vector<History> histories = historiesOf(past.series, {}, {}, past.noise);
    const std::vector<SeriesShift> shifts = shiftsOf(histories);
    past.shifts = shiftsTable(shifts);
    for (const SeriesShift& each : shifts) {
        past.seriesOfShifts.push_back(static_cast<int>(each.history - histories.data()));
    }
    return past;
}

void HistoryPage::takeDataset()
{
    m_job.drop();
    if (!isVisible() || !m_dataset || (m_past && m_past->dataset == m_dataset)) {
        return;
    }
    m_job.start([dataset = m_dataset] { return std::make_shared<const Past>(pastOf(dataset)); },
                [this](std::shared_ptr<const Past> past) {
                    m_past = std::move(past);
                    showPast();
                });
}

void HistoryPage::showPast()
{
    const QString chosen = m_series->currentText();
    const std::vector<DatedSeries>& all = m_past->series;
    m_series->clear();
    for (const DatedSeries& series : all) {
        m_series->addItem(plain(series.name));
    }
    const int kept = m_series->findText(chosen);
    const auto longest =
        std::ranges::max_element(all, {}, [](const DatedSeries& series) { return series.days.size(); });
    const int first =
        m_past->seriesOfShifts.empty() ? static_cast<int>(longest - all.begin()) : m_past->seriesOfShifts.front();
    m_series->setCurrentIndex(kept >= 0 ? kept : first);
    m_shifts->setTable(m_past->shifts);
    m_shifts->setVisible(!m_past->shifts.rows.empty());
    if (kept < 0) {
        m_picked.reset();
        m_metric.reset();
    }
    showSeries(kept >= 0 ? std::optional(m_history.at) : std::nullopt);
}

void HistoryPage::showSeries(std::optional<double> at)
{
    const bool hasSeries = m_series->currentIndex() >= 0;
    m_bar->setVisible(hasSeries);
    m_table->setVisible(hasSeries);
    if (!hasSeries) {
        m_picture->setPanel({});
        m_hint->setText("No open series has runs on two days. Open results that record their dates, such as the "
                        "history rows of InferenceX.");
        return;
    }
    m_history = historyOf(m_past->series.at(static_cast<std::size_t>(m_series->currentIndex())), {{}, m_metric}, at,
                          m_past->noise);
    fillWithMetrics(*m_metrics, m_past->metrics, m_history.axes.y);
    m_atLabel->setText(plain("at " + uncapitalised(labelWithUnit(m_history.axes.x))));
    const QSignalBlocker quiet(m_at);
    m_at->setValue(m_history.at);
    m_picture->setPanel(historyPanel(m_history));
    m_table->setTable(historyTable(m_history));
    setPicked(m_picked);
}

void HistoryPage::pick(int day)
{
    const int first = m_picked.value_or(day);
    setPicked(m_picked ? std::nullopt : std::optional(day));
    if (first != day) {
        Q_EMIT comparisonRequested(choiceOfDays(m_past->series.at(static_cast<std::size_t>(m_series->currentIndex())),
                                                std::min(first, day), std::max(first, day)));
    }
}

void HistoryPage::setPicked(std::optional<int> day)
{
    m_picked = day;
    m_picture->setChosen(day);
    const std::string next =
        day ? "Click a second date to compare it with " + dateOfDay(*day) + "." : "Click two dates to compare them.";
    m_hint->setText(
        "<b>" + html(next) + "</b> " +
        html(historyMethod(m_history) + " Rings mark steps and lasting shifts, and dotted lines new images."));
}

QString HistoryPage::describe(int day) const
{
    const HistoryDay& found = *std::ranges::find(m_history.days, day, &HistoryDay::day);
    const std::string change = found.change ? " (" + signedPercent(*found.change) + ")" : "";
    QString text = tooltip(dateOfDay(day) + ": " + readable(found.value.value_or(0)) + change);
    for (const std::string& line : {listed(found.topologies), listed(found.images), m_history.remarksOn(found)}) {
        text += line.empty() ? "" : tooltip(line);
    }
    return text;
}

} // namespace sweepscope
