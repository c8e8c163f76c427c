#include "ui/pages/lint_page.h"

#include "core/analysis/caveats.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "ui/lint/choice_html.h"
#include "ui/lint/fix_view.h"
#include "ui/lint/matrix_view.h"
#include "ui/lint/severity_look.h"
#include "ui/lint/source_view.h"
#include "ui/lint/sweep_tree.h"
#include "ui/lint/waive_button.h"
#include "ui/widgets/table_view.h"

#include <QHBoxLayout>
#include <QScopedValueRollback>
#include <QTabWidget>
#include <QTextBrowser>

namespace sweepscope {
namespace {

std::vector<Location> problemLocations(const Problem& problem, const LintReport& report)
{
    for (const auto& tree : report.trees) {
        for (const TextFilePtr& file : tree->recipes.files) {
            if (tree->source.tree->displayPath(file->path()) == problem.path) {
                return {{file, {problem.line.value_or(1), 1}, problem.message, {}, {}, {}}};
            }
        }
    }
    return {};
}

std::vector<Location> locationsOf(const LintChoice& choice, const LintReport& report)
{
    if (choice.finding) {
        return choice.finding->isOnResults() ? std::vector<Location>() : choice.finding->locations;
    }
    if (choice.problem) {
        return problemLocations(*choice.problem, report);
    }
    if (!choice.sweep) {
        return {};
    }
    std::vector<Location> locations;
    for (const Block& block : choice.sweep->blocks) {
        for (const Arm& arm : block.arms) {
            if (&block == choice.block || (choice.unchecked != nullptr && isAmong(&arm, choice.unchecked->arms))) {
                locations.push_back(arm.reference);
            }
        }
    }
    return locations.empty() ? std::vector{choice.sweep->at} : locations;
}

Table runsTable(const PointList& runs)
{
    Table table{{"Workload", "Run", "Date", "File", "Line"}, {}};
    for (const Point* run : runs) {
        table.rows.push_back({Cell::of(title(panelOf(*run))), Cell::of(describeRun(*run)),
                              Cell::of(run->label(Label::Date).text()),
                              Cell::of(fileNameOf(run->source.file->displayPath)), Cell::of(run->source.line)});
    }
    table.dropEmptyColumns();
    return table;
}

/// A sweep shows its first block that has recipes.
const Block* blockOf(const LintChoice& choice)
{
    if (choice.block != nullptr || choice.sweep == nullptr) {
        return choice.block;
    }
    for (const Block& block : choice.sweep->blocks) {
        if (!block.recipes().empty() && choice.finding == nullptr) {
            return &block;
        }
    }
    return nullptr;
}

} // namespace

LintPage::LintPage(QWidget* parent)
    : QSplitter(parent),
      m_tree(new SweepTree),
      m_details(new QTextBrowser),
      m_waive(new WaiveButton),
      m_matrix(new MatrixView),
      m_runs(new TableView("Runs of the finding")),
      m_tabs(new QTabWidget),
      m_source(new SourceView),
      m_fix(new FixView)
{
    m_details->setAccessibleName("Finding details");
    m_details->setOpenLinks(false);
    m_details->document()->setDocumentMargin(8);
    m_tabs->setAccessibleName("Source and fix");
    m_tabs->addTab(m_source, "Source");
    m_tabs->addTab(m_fix, "Fix");

    auto* top = new QWidget;
    auto* row = new QHBoxLayout(top);
    row->setContentsMargins({});
    row->addWidget(m_details);
    row->addWidget(m_waive, 0, Qt::AlignTop);
    auto* right = new QSplitter(Qt::Vertical);
    right->addWidget(top);
    right->addWidget(m_matrix);
    right->addWidget(m_runs);
    right->addWidget(m_tabs);
    right->setSizes({1750, 4150, 6000, 4100});
    setContentsMargins(6, 6, 6, 6);
    addWidget(m_tree);
    addWidget(right);
    setChildrenCollapsible(false);
    setSizes({2700, 7300});

    connect(m_tree, &SweepTree::currentChanged, this, &LintPage::showChoice);
    connect(m_runs, &TableView::rowActivated, this,
            [this](std::size_t row) { Q_EMIT runChosen(m_tree->current().finding->runs.at(row)); });
    connect(m_fix, &FixView::applied, this, &LintPage::filesEdited);
    connect(m_waive, &WaiveButton::waived, this, &LintPage::filesEdited);
    connect(m_matrix, &MatrixView::locationChosen, this, [this](const Location& location) {
        m_source->showLocation(location);
        m_tabs->setCurrentWidget(m_source);
    });
    showChoice();
}

void LintPage::setDataset(std::shared_ptr<const Dataset> dataset)
{
    if (dataset != m_dataset) {
        const QScopedValueRollback reloading(m_isReloading, true);
        m_dataset = dataset;
        m_tree->setDataset(std::move(dataset));
    }
}

void LintPage::choose(const Block* block, const Finding* finding)
{
    m_tree->choose(block, finding);
}

void LintPage::showChoice()
{
    const LintChoice choice = m_tree->current();
    const LintReport& report = m_dataset->lint;
    const Theme& theme = Theme::of(m_tree->palette());
    m_details->setHtml(choiceHtml(choice, report, theme));
    m_waive->setFinding(m_dataset, choice.finding);

    const Block* block = blockOf(choice);
    const bool hasMatrix = block != nullptr && !block->recipes().empty();
    m_matrix->setMatrix(hasMatrix ? matrixOf(*block, *choice.tree, report) : Matrix(),
                        hasMatrix ? choice.sweep->name + ", " + block->name : "");
    m_matrix->setVisible(hasMatrix);

    const PointList runs = choice.finding ? choice.finding->runs : PointList();
    m_runs->setTable(runsTable(runs));
    m_runs->setVisible(!runs.empty());

    std::vector<Location> locations = locationsOf(choice, report);
    m_tabs->setVisible(!locations.empty());
    m_source->setLocations(std::move(locations), choice.finding ? colourOf(*choice.finding, theme) : theme.accent,
                           m_isReloading);
    const bool isFixable = choice.finding != nullptr && !choice.finding->differences.empty();
    m_tabs->setTabEnabled(m_tabs->indexOf(m_fix), isFixable);
    m_fix->setFinding(m_dataset, isFixable ? choice.finding : nullptr);
}

} // namespace sweepscope
