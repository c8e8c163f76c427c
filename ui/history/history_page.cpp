#include "ui/history/history_page.h"

#include "core/render/plot/comparison_chart.h"
#include "core/render/text/history_report.h"
#include "core/support/dates.h"
#include "core/support/text.h"
#include "ui/chart/panel_drawing.h"
#include "ui/plots/panel_picture.h"
#include "ui/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/workspace/freed_aside.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QSplitter>
#include <QVBoxLayout>
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

namespace sweepscope {

HistoryPage::HistoryPage(ExploreState& shown)
    : Page({PageId::History, "History", Glyph::History, "Ctrl+7"}, shown),
      m_series(makePicker("Series over time")),
      m_metrics(new QComboBox),
      m_atLabel(new QLabel),
      m_at(new ExactSpinBox),
      m_bar(inRow({m_series, m_metrics, m_atLabel, m_at})),
      m_hint(makeWrappingLabel("History hint")),
      m_picture(new PanelPicture("History chart",
                                 [this](const MarkHit& hit) { return describe(static_cast<int>(hit.mark->x)); })),
      m_answer(new Card),
      m_method(new ChipBar("Method of the history")),
      m_tabs(new TableTabs("History details")),
      m_shifts(m_tabs->addTable("Lasting shifts")),
      m_table(m_tabs->addTable("Days"))
{
    m_metrics->setAccessibleName("Metric over time");
    m_series->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_at->setAccessibleName("Read each day at");
    m_at->setDecimals(3);
    m_at->setRange(0, 1e9);
    m_at->setKeyboardTracking(false);
    m_at->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    m_answer->column().addWidget(m_hint);
    m_answer->column().addWidget(m_method);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_picture);
    splitter->addWidget(m_tabs);
    splitter->setSizes({6000, 4000});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_answer);
    column->addWidget(m_bar);
    column->addWidget(splitter, 1);

    connect(m_series, &QComboBox::activated, this, [this](int index) {
        choose({m_past->series.at(static_cast<std::size_t>(index)).name, workspace().view().history.metric});
    });
    connect(m_shifts, &TableView::rowSelected, this, [this](std::size_t row) {
        choose({m_past->series.at(static_cast<std::size_t>(m_past->seriesOfShifts.at(row))).name});
    });
    connect(m_metrics, &QComboBox::activated, this,
            [this] { choose({m_history.name, static_cast<Metric>(m_metrics->currentData().toInt()), m_history.at}); });
    connect(m_at, &QDoubleSpinBox::valueChanged, this,
            [this](double at) { choose({m_history.name, workspace().view().history.metric, at}); });
    connect(m_picture, &PanelPicture::markClicked, this, [this](const Mark& mark) { pick(static_cast<int>(mark.x)); });
    connect(m_table, &TableView::rowPicked, this, [this](std::size_t row) { pick(m_history.days.at(row).day); });
    showPast();
}

Page::Badge HistoryPage::badge() const
{
    const std::size_t count = m_past && m_past->dataset == workspace().dataset() ? m_past->shifts.rows.size() : 0;
    return {count, Tone::Plain, counted(count, "lasting shift")};
}

std::optional<ShownChart> HistoryPage::chart() const
{
    if (!chosenSeries()) {
        return std::nullopt;
    }
    ShownChart own{m_past,
                   {"History of " + m_history.name,
                    historyMethod(m_history),
                    m_history.axes,
                    {},
                    {historyPanel(m_history)},
                    {},
                    {}}};
    for (const auto& [day, runs] : chosenSeries()->days) {
        own.chart.points.insert(own.chart.points.end(), runs.begin(), runs.end());
    }
    addInventedFigures(own.chart.points, own.chart.caveats);
    return own;
}

std::optional<ViewCall> HistoryPage::command() const
{
    const std::optional<double> at = chosenSeries() ? std::optional(m_history.at) : std::nullopt;
    return ViewCall{workspace().request(),
                    {{.filter = filterOfSeries(), .axes = {{}, workspace().view().history.metric}}, {false, at}},
                    ViewCall::Command::History};
}

HistoryPage::Past HistoryPage::pastOf(const std::shared_ptr<const Dataset>& dataset, const Filter& filter)
{
    Past past{dataset, datedSeriesOf(filter.select(dataset->points)),
              NoiseModel(Filter().select(dataset->points), {}, {})};
    const std::vector<History> histories = historiesOf(past.series, {}, {}, past.noise);
    const std::vector<SeriesShift> shifts = shiftsOf(histories);
    past.shifts = shiftsTable(shifts);
    const auto readings = [](const History& history) {
        return std::ranges::count_if(history.days, [](const HistoryDay& day) { return day.value.has_value(); });
    };
    past.fullest = static_cast<std::size_t>(std::ranges::max_element(histories, {}, readings) - histories.begin());
    for (const SeriesShift& each : shifts) {
        past.seriesOfShifts.push_back(static_cast<int>(each.history - histories.data()));
    }
    return past;
}

void HistoryPage::follow()
{
    if (const std::pair asked(workspace().dataset(), shown().options().filter);
        std::exchange(m_asked, asked) != asked) {
        m_job.start([asked] { return freedAside(pastOf(asked.first, asked.second)); },
                    [this](std::shared_ptr<const Past> past) {
                        m_past = std::move(past);
                        showPast();
                    });
    }
    if (m_drawn != workspace().view().history) {
        showSeries();
    }
}

const DatedSeries* HistoryPage::chosenSeries() const
{
    if (!m_past || m_past->series.empty()) {
        return nullptr;
    }
    const std::vector<DatedSeries>& all = m_past->series;
    if (const auto named = std::ranges::find(all, workspace().view().history.series, &DatedSeries::name);
        named != all.end()) {
        return &*named;
    }
    return &all.at(m_past->seriesOfShifts.empty() ? m_past->fullest
                                                  : static_cast<std::size_t>(m_past->seriesOfShifts.front()));
}

void HistoryPage::choose(const HistoryChoice& choice)
{
    m_picked = choice.series == m_history.name ? m_picked : std::nullopt;
    workspace().editView([&choice](WindowView& view) { view.history = choice; });
}

Filter HistoryPage::filterOfSeries() const
{
    Filter filter = shown().options().filter;
    if (const DatedSeries* series = chosenSeries()) {
        const Point& run = *series->days.begin()->second.front();
        for (const Field field : {Field(Label::Model), Field(Attribute::Workload)}) {
            filter.wantOnly(field, textOf(run, field));
        }
        for (const auto& [field, value] : series->key.values) {
            filter.wantOnly(field, value);
        }
    }
    return filter;
}

void HistoryPage::showPast()
{
    QStringList names;
    for (const DatedSeries& series : m_past ? m_past->series : std::span<const DatedSeries>()) {
        names << plain(series.name);
    }
    m_series->clear();
    m_series->addItems(names);
    m_tabs->setTable(m_shifts, m_past ? m_past->shifts : Table());
    showSeries();
    Q_EMIT changed();
}

void HistoryPage::showSeries()
{
    const HistoryChoice& choice = m_drawn.emplace(workspace().view().history);
    const DatedSeries* series = chosenSeries();
    m_bar->setVisible(series != nullptr);
    if (!series) {
        m_picture->setPanel({});
        m_tabs->setTable(m_table, {});
        m_method->setCaveats({});
        m_hint->setText("No open series has runs on two days. Open results that record their dates, such as the "
                        "history rows of InferenceX.");
        return;
    }
    m_history = historyOf(*series, {{}, choice.metric}, choice.series == series->name ? choice.at : std::nullopt,
                          m_past->noise);
    m_series->setCurrentIndex(static_cast<int>(series - m_past->series.data()));
    fillWithMetrics(*m_metrics, shown().view()->metrics, m_history.axes.y);
    m_atLabel->setText(plain("at " + uncapitalised(labelWithUnit(m_history.axes.x))));
    const QSignalBlocker quiet(m_at);
    m_at->setValue(m_history.at);
    m_picture->setPanel(historyPanel(m_history));
    m_tabs->setTable(m_table, historyTable(m_history));
    m_method->setCaveats({{false, "Rings mark steps and lasting shifts, and dotted lines new images."},
                          {false, historyMethod(m_history)}});
    setPicked(m_picked);
}

void HistoryPage::pick(int day)
{
    const int first = m_picked.value_or(day);
    setPicked(m_picked ? std::nullopt : std::optional(day));
    if (first == day) {
        return;
    }
    CompareChoice choice;
    choice.base.filter.want(Label::Date, dateOfDay(std::min(first, day)), true);
    choice.candidate.filter.want(Label::Date, dateOfDay(std::max(first, day)), true);
    workspace().editView([&](WindowView& view) {
        view.options.filter = filterOfSeries();
        view.comparison = choice;
        view.page = PageId::Compare;
    });
}

void HistoryPage::setPicked(std::optional<int> day)
{
    m_picked = day;
    m_picture->setChosen([day](const Mark& mark) { return mark.x == day; });
    if (!chosenSeries()) {
        return;
    }
    const std::size_t shifts = m_past->shifts.rows.size();
    const std::string answer =
        fmt::format("{} in {}.", shifts == 0 ? "No lasting shift" : counted(shifts, "lasting shift"),
                    counted(m_past->series.size(), "series", "series"));
    m_hint->setText(asHeadline(html(answer)) +
                    html(day ? "Pick a second date to compare it with " + dateOfDay(*day) + "."
                             : "Pick two dates, on the chart or under Days, to compare them."));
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
