#include "ui/compare/comparison_tabs.h"

#include "core/render/text/arms_report.h"
#include "core/render/text/comparison_tables.h"
#include "ui/lint/severity_look.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/table_view.h"

#include <QCheckBox>
#include <QEvent>
#include <QTextBrowser>

namespace sweepscope {
namespace {

bool leadsItsFamily(const Delta& delta, const Pair& pair)
{
    return pair.lead(familyOf(delta.metric).value_or(Family::Itl)) == &delta;
}

QString tabTitle(const QString& name, std::size_t count)
{
    return name + " (" + plain(readable(static_cast<double>(count))) + ")";
}

} // namespace

ComparisonTabs::ComparisonTabs(QWidget* parent)
    : QTabWidget(parent),
      m_deltas(new TableView("Deltas")),
      m_fronts(new TableView("Fronts")),
      m_capacity(new TableView("Capacity")),
      m_accuracy(new TableView("Accuracy")),
      m_differences(new TableView("What differs")),
      m_unpaired(new TableView("On one side only")),
      m_arms(new TableView("Arms")),
      m_findings(new QTextBrowser),
      m_everyMetric(new QCheckBox("Every metric"))
{
    setAccessibleName("Comparison details");
    m_findings->setAccessibleName("Findings of the comparison");
    m_findings->setOpenLinks(false);
    m_findings->setFrameShape(QFrame::NoFrame);
    m_everyMetric->setAccessibleName(m_everyMetric->text());
    setCornerWidget(m_everyMetric);
    for (QWidget* page : std::initializer_list<QWidget*>{m_deltas, m_fronts, m_capacity, m_accuracy, m_differences,
                                                         m_unpaired, m_findings, m_arms}) {
        addTab(page, page->accessibleName());
    }
    connect(m_everyMetric, &QCheckBox::toggled, this, &ComparisonTabs::showDeltas);
    connect(this, &QTabWidget::currentChanged, this,
            [this] { m_everyMetric->setEnabled(currentWidget() == m_deltas); });
    connect(m_deltas, &TableView::rowSelected, this, [this](std::size_t row) { Q_EMIT curveChosen(m_curves.at(row)); });
    connect(m_fronts, &TableView::rowSelected, this, &ComparisonTabs::curveChosen);
}

void ComparisonTabs::setView(CompareViewPtr view)
{
    // A tab that came forward only as the others emptied is not the user's choice.
    QWidget* const chosen = isTabVisible(indexOf(m_deltas)) ? currentWidget() : m_deltas;
    m_view = std::move(view);
    const Comparison none;
    const Comparison& comparison = m_view->comparison ? *m_view->comparison : none;
    showDeltas();
    Table fronts = frontsTable(comparison.curves);
    for (std::size_t i = 0; i < fronts.rows.size(); ++i) {
        fronts.rows[i].front() = Cell::of(comparison.curves[i].fullName());
    }
    fronts.dropEmptyColumns();
    showTable(*m_fronts, "Fronts", std::move(fronts));
    showTable(*m_capacity, "Capacity", capacityTable(comparison));
    showTable(*m_accuracy, "Accuracy", accuracyTable(comparison.accuracy));
    showTable(*m_differences, "What differs", differencesTable(comparison));
    showTable(*m_unpaired, "On one side only", unpairedTable(comparison));
    showTable(*m_arms, "Arms", armsTable(m_view->arms));
    showFindings();

    int first = 0;
    while (first < count() && !isTabVisible(first)) {
        ++first;
    }
    setVisible(first < count());
    setCurrentIndex(isTabVisible(indexOf(chosen)) ? indexOf(chosen) : first);
}

void ComparisonTabs::revealCurve(std::size_t curve)
{
    m_deltas->scrollToRow(static_cast<std::size_t>(std::ranges::find(m_curves, curve) - m_curves.begin()));
}

void ComparisonTabs::changeEvent(QEvent* event)
{
    QTabWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        showFindings();
    }
}

void ComparisonTabs::showTable(TableView& view, const QString& name, Table table)
{
    setTabText(indexOf(&view), tabTitle(name, table.rows.size()));
    offerTab(*this, indexOf(&view), !table.rows.empty());
    view.setTable(std::move(table));
}

void ComparisonTabs::showDeltas()
{
    Table table{{"Series", "Load", "Metric", "Base", "Candidate", "Change", "Verdict", "Noise or interval", "Remarks"},
                {}};
    m_curves.clear();
    for (const Pair& pair : m_view->comparison ? m_view->comparison->pairs : std::span<const Pair>()) {
        const Comparison& comparison = *m_view->comparison;
        const Cell series = Cell::of(comparison.curves.size() > 1 ? comparison.curves[pair.curve].fullName() : "");
        const Cell load = Cell::of(describeLoad(*pair.candidate.front()));
        const Cell remarks = Cell::of(join(pair.reasons, "; "));
        for (const Delta& delta : pair.deltas) {
            if (m_everyMetric->isChecked() || comparison.pairs.size() == 1 || leadsItsFamily(delta, pair)) {
                std::vector<Cell>& row = table.rows.emplace_back(deltaCells(delta));
                row.front() = Cell::of(labelWithUnit(delta.metric));
                row.insert(row.begin(), {series, load});
                row.push_back(remarks);
            }
        }
        if (pair.deltas.empty()) {
            table.rows.push_back({series, load, {}, {}, {}, {}, verdictCell(pair.verdict), {}, remarks});
        }
        m_curves.resize(table.rows.size(), pair.curve);
    }
    table.dropEmptyColumns();
    showTable(*m_deltas, "Deltas", std::move(table));
}

void ComparisonTabs::showFindings()
{
    const auto findings = m_view->comparison ? m_view->comparison->findings : std::span<const ComparedFinding>();
    QString text;
    for (const ComparedFinding& each : findings) {
        const Prose::Paragraph paragraph = paragraphOf(each);
        text += "<p><b style='color:" + colourOf(each.finding, Theme::of(palette())).name() + "'>" +
                html(paragraph.lead) + "</b> " + html(paragraph.text) + "</p>";
    }
    m_findings->setHtml(text);
    setTabText(indexOf(m_findings), tabTitle("Findings", findings.size()));
    offerTab(*this, indexOf(m_findings), !findings.empty());
}

} // namespace sweepscope
