#include "ui/compare/compare_page.h"

#include "core/analysis/compare/summary.h"
#include "core/render/plot/comparison_chart.h"
#include "core/render/text/comparison_tables.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "ui/plots/chart_html.h"
#include "ui/qt_text.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QResizeEvent>
#include <QSplitter>
#include <QTabWidget>
#include <QVBoxLayout>
#include <QWidget>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace sweepscope {
namespace {

QString ratioTooltip(const MarkHit& hit)
{
    return tooltip(withDecimals(hit.mark->y, 3) + " times the base at " + readable(hit.mark->x));
}

/// It sorts by its number.
Cell loadCell(const Point& run)
{
    Cell cell = Cell::of(replaced(describeLoad(run), "concurrency ", "c"));
    const auto level =
        run.figures.has(Metric::Concurrency) ? run.figures[Metric::Concurrency] : run.figures[Metric::RequestRate];
    return level ? Cell::figure(cell.text, *level) : cell;
}

/// A row for each of the view's first pairs.
Rows pairRowsOf(const CompareViewPtr& view, std::size_t count)
{
    const bool namesCurves = view->curves.size() > 1;
    const std::size_t firstMetric = namesCurves ? 3 : 2;
    Rows rows{{"Load", "Verdict"}, count};
    rows.headings.insert(rows.headings.begin(), namesCurves ? 1 : 0, "Curve");
    std::ranges::transform(view->leadingMetrics, std::back_inserter(rows.headings),
                           [](Metric metric) { return std::string(info(metric).label); });
    if (std::ranges::any_of(std::span(view->pairs).first(count),
                            [](const Pair* pair) { return !pair->reasons.empty(); })) {
        rows.headings.emplace_back("Remarks");
    }
    const auto deltaAt = [view, firstMetric](std::size_t row, std::size_t column) {
        return column >= firstMetric && column - firstMetric < view->leadingMetrics.size()
                   ? view->pairs[row]->find(view->leadingMetrics[column - firstMetric])
                   : nullptr;
    };
    rows.cell = [view, deltaAt, firstMetric](std::size_t row, std::size_t column) {
        const Pair& pair = *view->pairs[row];
        if (column + 1 == firstMetric) {
            return verdictCell(pair.verdict);
        }
        if (column + 2 == firstMetric) {
            return loadCell(*pair.candidate.front());
        }
        if (column < firstMetric) {
            return Cell::of(curveNameIn(*view->comparison, view->comparison->curves[pair.curve]));
        }
        const Delta* delta = deltaAt(row, column);
        return delta ? changeCell(*delta)
                     : Cell::of(column == firstMetric + view->leadingMetrics.size() ? join(pair.reasons, "; ") : "");
    };
    rows.remark = [deltaAt](std::size_t row, std::size_t column) -> std::string {
        const Delta* delta = deltaAt(row, column);
        return delta ? fmt::format("{} → {}; {}", valueWithUnit(delta->metric, delta->base),
                                   valueWithUnit(delta->metric, delta->candidate), deltaCells(*delta).back().text)
                     : "";
    };
    return rows;
}

} // namespace

ComparePage::ComparePage(ExploreState& shown)
    : Page({PageId::Compare, "Compare", Glyph::Compare, "Ctrl+6"}, shown),
      m_sides(new SidesBar(workspace())),
      m_banner(new VerdictBanner(workspace())),
      m_controls(new ChartControls(shown)),
      m_curves(makePicker("Curve")),
      m_fronts(new PanelPicture("Overlaid fronts",
                                [this](const MarkHit& hit) {
                                    return "<b>" + html(hit.curve->entry.name) + "</b><br>" +
                                           markTooltip(hit, m_fronts->panel().axes);
                                })),
      m_ratio(new PanelPicture("Ratio of the fronts", ratioTooltip)),
      m_chartArea(makeChartArea()),
      m_tabs(new TableTabs("Comparison details")),
      m_pairs(m_tabs->addTable("Pairs")),
      m_changedOnly(new QCheckBox("Changed only"))
{
    addTables();
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_chartArea);
    splitter->addWidget(m_tabs);
    splitter->setSizes({6200, 3800});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_sides);
    column->addWidget(m_banner);
    column->addWidget(splitter, 1);
    connect(m_curves, &QComboBox::activated, this,
            [this](int index) { choose(*m_view->curves.at(static_cast<std::size_t>(index))); });
    connect(m_fronts, &PanelPicture::markClicked, this, &ComparePage::chooseMark);
    showView();
}

QWidget* ComparePage::makeChartArea()
{
    m_fronts->setCompanion(m_ratio);
    m_ratio->setCompanion(m_fronts);
    m_curves->setMinimumContentsLength(24);
    m_curves->setMaxVisibleItems(24);
    m_controls->add(m_curves);
    auto* area = new QWidget;
    auto* pictures = new QHBoxLayout;
    pictures->addWidget(m_fronts);
    pictures->addWidget(m_ratio);
    auto* column = new QVBoxLayout(area);
    column->setContentsMargins({});
    column->addWidget(m_controls);
    column->addLayout(pictures, 1);
    return area;
}

void ComparePage::addTables()
{
    for (const char* name : {"Sign-off", "Fronts", "Capacity", "Accuracy", "Differs", "Unpaired", "Findings", "Arms"}) {
        m_tables[name] = m_tabs->addTable(name);
    }
    m_tables["Sign-off"]->setWraps();
    m_tables["Findings"]->setWraps();
    m_changedOnly->setAccessibleName(m_changedOnly->text());
    m_tabs->addTool(m_changedOnly);
    connect(&m_tabs->tabs(), &QTabWidget::currentChanged, this,
            [this] { m_changedOnly->setVisible(m_tabs->tabs().currentWidget() == m_pairs); });
    connect(m_changedOnly, &QCheckBox::clicked, this,
            [this](bool isOn) { workspace().editView([isOn](WindowView& view) { view.showsChangedOnly = isOn; }); });
    connect(m_pairs, &TableView::selectionEdited, this, [this] {
        choose(m_pairs->chosenRows().size() == 1 ? m_view->pairs.at(m_pairs->chosenRows().front()) : nullptr);
    });
    connect(m_tables["Fronts"], &TableView::rowSelected, this,
            [this](std::size_t row) { choose(m_view->comparison->curves.at(row)); });
}

Page::Badge ComparePage::badge() const
{
    const bool hasLosses = m_view->comparison && m_view->dataset == workspace().dataset() &&
                           isAmong(m_view->comparison->verdict, std::array{Verdict::Regressed, Verdict::Mixed});
    const auto count =
        hasLosses ? static_cast<std::size_t>(std::ranges::count_if(m_view->pairs,
                                                                   [](const Pair* pair) {
                                                                       return pair->verdict == Verdict::Regressed ||
                                                                              pair->verdict == Verdict::Mixed;
                                                                   }))
                  : 0;
    return {count, Tone::Bad, counted(count, "pair is", "pairs are") + " worse"};
}

const Pair* ComparePage::chosenPair() const
{
    const std::string& id = workspace().view().selection.pair;
    const auto found = id.empty() ? m_view->pairs.end()
                                  : std::ranges::find(m_view->pairs, id, [](const Pair* pair) -> const std::string& {
                                        return pair->candidate.front()->id;
                                    });
    return found == m_view->pairs.end() ? nullptr : *found;
}

const ComparedCurve* ComparePage::chosenCurve() const
{
    if (const Pair* pair = chosenPair()) {
        return &m_view->comparison->curves[pair->curve];
    }
    const std::string& name = workspace().view().selection.curve;
    const auto found =
        name.empty() ? m_view->curves.end() : std::ranges::find(m_view->curves, name, &ComparedCurve::fullName);
    if (found != m_view->curves.end()) {
        return *found;
    }
    return m_view->curves.empty() ? nullptr : m_view->curves.front();
}

void ComparePage::choose(const Pair* pair)
{
    const ComparedCurve* curve = pair ? &m_view->comparison->curves[pair->curve] : chosenCurve();
    workspace().amendView([&](WindowView& view) {
        view.selection.pair = pair ? pair->candidate.front()->id : "";
        view.selection.curve = curve ? curve->fullName() : "";
        // Its row must be there to be selected.
        view.showsChangedOnly = view.showsChangedOnly &&
                                (pair == nullptr || pair->verdict != Verdict::WithinNoise || m_view->changedPairs == 0);
    });
}

void ComparePage::choose(const ComparedCurve& curve)
{
    workspace().editView([&curve](WindowView& view) {
        view.selection.pair.clear();
        view.selection.curve = curve.fullName();
    });
}

void ComparePage::chooseMark(const Mark& mark)
{
    const auto holdsIt = [&mark](const Pair* pair) {
        return isAmong(&mark.point(), pair->base) || isAmong(&mark.point(), pair->candidate);
    };
    const auto found = std::ranges::find_if(m_view->pairs, holdsIt);
    m_tabs->tabs().setCurrentWidget(m_pairs);
    choose(found == m_view->pairs.end() ? nullptr : *found);
}

Inspected ComparePage::inspected() const
{
    const Pair* pair = chosenPair();
    return pair ? Inspected{{m_view, m_view->sides[1].get()}, {pair->base, pair->candidate}, pair} : Inspected();
}

std::optional<ShownChart> ComparePage::chart() const
{
    const ComparedCurve* curve = chosenCurve();
    if (!curve) {
        return std::nullopt;
    }
    const Comparison& comparison = *m_view->comparison;
    Prose::Paragraph verdict = verdictOf(comparison);
    verdict.text = squeezed(fmt::format("{} {} {}", verdict.text, m_view->why.lead, m_view->why.text));
    ShownChart own{m_view, comparisonChart(comparison, {curve, 1}, m_view->options.logX, m_view->options.logY)};
    own.presentation.annotations = shown().presentation().annotations;
    own.verdict = std::move(verdict);
    return own;
}

std::optional<ReportSource> ComparePage::report() const
{
    if (!m_view->comparison) {
        return Page::report();
    }
    return ReportSource{m_view->sides[1], {m_view, &*m_view->comparison}, callOfComparison(*m_view, workspace())};
}

std::optional<ViewCall> ComparePage::command() const
{
    return callOfComparison(*m_view, workspace());
}

void ComparePage::follow()
{
    const ChartOptions& options = shown().options();
    // Its curves are always the default series.
    const std::tuple asked(
        workspace().dataset(), sidesChosenIn(workspace()),
        ChartOptions{.filter = options.filter, .axes = options.axes, .logX = options.logX, .logY = options.logY});
    if (std::exchange(m_asked, asked) != asked) {
        m_job.start(
            [state = workspace().state(), asked, before = m_view] {
                return makeCompareView(state, std::make_from_tuple<CompareView>(asked), *before);
            },
            [this](const CompareViewPtr& view) {
                // Widgets point into the old view until they have taken the new one.
                const CompareViewPtr before = std::exchange(m_view, view);
                showView();
            });
    }
    m_banner->showView(*m_view);
    showRows();
    showSelection();
}

void ComparePage::showView()
{
    m_listed.reset();
    m_drawn.reset();
    m_sides->showView(*m_view);
    m_banner->showView(*m_view);
    const QStringList& names = m_view->curveNames;
    m_curves->clear();
    m_curves->addItems(names);
    m_curves->view()->setMinimumWidth(60 * gridUnit);
    m_curves->setVisible(names.size() > 1);
    m_chartArea->setVisible(!names.empty());
    showRows();
    for (const auto& [name, table] : m_tables) {
        const auto found = m_view->tables.find(name);
        const Table* own = found == m_view->tables.end() ? nullptr : &found->second;
        m_tabs->setCount(table, own ? own->rows.size() : 0);
        table->setRows(own ? Rows::of({m_view, own}) : Rows());
    }
    showSelection();
}

void ComparePage::showRows()
{
    const bool canNarrow = m_view->changedPairs > 0 && m_view->changedPairs < m_view->pairs.size();
    const bool narrows = canNarrow && workspace().view().showsChangedOnly;
    m_changedOnly->setEnabled(canNarrow);
    m_changedOnly->setChecked(narrows);
    if (const std::size_t count = narrows ? m_view->changedPairs : m_view->pairs.size();
        std::exchange(m_listed, count) != count) {
        m_pairs->setRows(pairRowsOf(m_view, count));
        m_tabs->setCount(m_pairs, count);
    }
}

void ComparePage::showSelection()
{
    const ComparedCurve* curve = chosenCurve();
    if (const std::pair wanted(curve, shown().presentation().annotations); std::exchange(m_drawn, wanted) != wanted) {
        const std::vector<ChartPanel> panels =
            curve ? comparisonChart(*m_view->comparison, {curve, 1}, m_view->options.logX, m_view->options.logY).panels
                  : std::vector<ChartPanel>();
        m_fronts->setPanel(panels.empty() ? std::nullopt : std::optional(panels.front()), wanted.second);
        m_ratio->setPanel(panels.size() < 2 ? std::nullopt : std::optional(panels.back()));
        fitToWidth();
        m_curves->setCurrentIndex(static_cast<int>(std::ranges::find(m_view->curves, curve) - m_view->curves.begin()));
        m_controls->showAxes(curve ? curve->axes : Axes());
        m_controls->setVisible(m_view->curves.size() > 1 || (!panels.empty() && panels.front().bars.empty()));
    }
    const Pair* pair = chosenPair();
    m_fronts->setChosen([pair](const Mark& mark) {
        return pair != nullptr && (isAmong(&mark.point(), pair->base) || isAmong(&mark.point(), pair->candidate));
    });
    if (const auto row = static_cast<std::size_t>(std::ranges::find(m_view->pairs, pair) - m_view->pairs.begin());
        row < m_listed) {
        m_pairs->chooseRows({row});
    } else if (m_pairs->chosenRows().size() == 1) {
        m_pairs->chooseRows({});
    }
    Q_EMIT changed();
}

void ComparePage::resizeEvent(QResizeEvent* /*event*/)
{
    fitToWidth();
}

void ComparePage::fitToWidth()
{
    // Beside the inspector, the fronts and the rows need all the room.
    const bool isWide = width() >= 100 * gridUnit;
    m_ratio->setVisible(isWide && !m_ratio->panel().curves.empty());
    m_banner->setBrief(!isWide);
}

} // namespace sweepscope
