#include "ui/lint/lint_page.h"

#include "core/analysis/caveats.h"
#include "core/bench/draft/carried_plan.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "ui/lint/choice_html.h"
#include "ui/lint/fix_view.h"
#include "ui/lint/matrix_view.h"
#include "ui/lint/source_view.h"
#include "ui/lint/sweep_tree.h"
#include "ui/lint/waive_button.h"
#include "ui/tables/table_view.h"
#include "ui/theme/severity_look.h"

#include <QFrame>
#include <QHBoxLayout>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTabWidget>
#include <QTextBrowser>

#include <algorithm>
#include <utility>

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

LintPage::LintPage(ExploreState& shown)
    : Page({PageId::Lint, "Lint", Glyph::Lint, "Ctrl+4", false}, shown),
      m_tree(new SweepTree),
      m_detailsCard(new Card),
      m_details(new QTextBrowser),
      m_waive(new WaiveButton),
      m_matrix(new MatrixView),
      m_runTabs(new TableTabs("Runs")),
      m_runs(new TableView("Runs of the finding")),
      m_tabsCard(new Card({}, gridUnit)),
      m_tabs(new QTabWidget),
      m_source(new SourceView),
      m_fix(new FixView)
{
    m_details->setAccessibleName("Finding details");
    m_details->setOpenLinks(false);
    m_details->setFrameShape(QFrame::NoFrame);
    m_details->document()->setDocumentMargin(2);
    auto* row = new QHBoxLayout;
    row->addWidget(m_details);
    row->addWidget(m_waive, 0, Qt::AlignTop);
    m_detailsCard->column().addLayout(row);
    m_runTabs->addPane(m_runs, "Runs");
    m_tabs->setAccessibleName("Source and fix");
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_source, "Source");
    m_tabs->addTab(m_fix, "Fix");
    m_tabsCard->column().addWidget(m_tabs);

    auto* right = new QSplitter(Qt::Vertical);
    for (QWidget* part : std::initializer_list<QWidget*>{m_detailsCard, m_matrix, m_runTabs, m_tabsCard}) {
        right->addWidget(part);
    }
    right->setSizes({1750, 4150, 6000, 4100});
    auto* whole = new QSplitter;
    whole->addWidget(m_tree);
    whole->addWidget(right);
    whole->setChildrenCollapsible(false);
    whole->setSizes({2600, 7400});
    fill(whole);

    connect(m_tree, &SweepTree::currentChanged, this, &LintPage::showChoice);
    connect(m_tree, &SweepTree::userChose, this, [this] {
        workspace().amendView([this](WindowView& view) { view.selection.finding = m_tree->chosenKey(); });
    });
    connect(m_runs, &TableView::rowActivated, this, [this](std::size_t row) {
        workspace().editView([id = m_tree->current().finding->runs.at(row)->id](WindowView& view) {
            view.page = PageId::Explore;
            view.selection.points = {id};
        });
    });
    connect(m_fix, &FixView::applied, &workspace(), &Workspace::reloadRecipes);
    connect(m_waive, &WaiveButton::waived, &workspace(), &Workspace::reloadRecipes);
    connect(&workspace(), &Workspace::findingRequested, this, [this](const Block* block, const Finding* finding) {
        workspace().showPage(PageId::Lint);
        m_tree->choose(block, finding);
    });
    connect(m_matrix, &MatrixView::runRequested, this, [this](const RecipeList& recipes) {
        const LintChoice choice = m_tree->current();
        CarriedPlan plan = planFor(*choice.sweep, *blockOf(choice), recipes);
        workspace().offerPlan({std::move(plan.text), std::move(plan.folder)});
    });
    connect(m_matrix, &MatrixView::locationChosen, this, [this](const Location& location) {
        m_source->showLocation(location);
        m_tabs->setCurrentWidget(m_source);
    });
    showChoice();
}

Page::Badge LintPage::badge() const
{
    const std::vector<const Finding*> findings = shown().view()->dataset->findings();
    const auto countOf = [&findings](Severity severity) {
        return static_cast<std::size_t>(
            std::ranges::count_if(findings, [severity](const Finding* each) { return each->isStanding(severity); }));
    };
    const std::size_t errors = countOf(Severity::Error);
    return {errors > 0 ? errors : countOf(Severity::Warning), errors > 0 ? Tone::Bad : Tone::Doubtful,
            severityCounts(findings)};
}

std::optional<ViewCall> LintPage::command() const
{
    // The page lists every finding, whatever the filters.
    return ViewCall{workspace().request(), {}, ViewCall::Command::Lint};
}

void LintPage::follow()
{
    const std::shared_ptr<const Dataset> before = std::exchange(m_dataset, shown().view()->dataset);
    const QScopedValueRollback reloading(m_isReloading, true);
    m_tree->showDataset(m_dataset, workspace().view().selection.finding);
}

void LintPage::showChoice()
{
    const LintChoice choice = m_tree->current();
    const LintReport& report = m_dataset->lint;
    const Theme& theme = Theme::of(m_tree->palette());
    m_details->setHtml(choiceHtml(choice, report, theme));
    m_waive->setFinding(m_dataset, choice.finding);
    m_detailsCard->setTone(choice.finding ? toneOf(*choice.finding) : Tone::Plain);

    const Block* block = blockOf(choice);
    const bool hasMatrix = block != nullptr && !block->recipes().empty();
    m_matrix->setMatrix(hasMatrix ? matrixOf(*block, *choice.tree, report) : Matrix(),
                        hasMatrix ? choice.sweep->name + ", " + block->name : "");
    m_matrix->setVisible(hasMatrix);

    const PointList runs = choice.finding ? choice.finding->runs : PointList();
    m_runTabs->setTable(m_runs, runsTable(runs));

    std::vector<Location> locations = locationsOf(choice, report);
    m_tabsCard->setVisible(!locations.empty());
    m_source->setLocations(std::move(locations), choice.finding ? colourOf(*choice.finding, theme) : theme.accent,
                           m_isReloading);
    const bool isFixable = choice.finding != nullptr && !choice.finding->differences.empty();
    m_tabs->setTabEnabled(m_tabs->indexOf(m_fix), isFixable);
    m_fix->setFinding(m_dataset, isFixable ? choice.finding : nullptr);
}

} // namespace sweepscope
