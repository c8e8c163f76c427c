#include "ui/runs/runs_page.h"

#include "core/bench/runner/plan_preview.h"
#include "core/bench/runner/time_left.h"
#include "core/bench/slurm/batch_script.h"
#include "core/render/text/arms_report.h"
#include "ui/qt_text.h"
#include "ui/runs/past_runs.h"
#include "ui/runs/plan_editor.h"
#include "ui/runs/run_view.h"
#include "ui/runs/slurm_bar.h"
#include "ui/tables/table_view.h"
#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollBar>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>
#include <QVBoxLayout>
#include <QWidget>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sweepscope {
namespace {

constexpr int progressSteps = 1000;

QPlainTextEdit* makeTextPane(const QString& accessibleName, const QString& placeholder, int mostLines)
{
    auto* pane = new QPlainTextEdit;
    pane->setAccessibleName(accessibleName);
    pane->setPlaceholderText(placeholder);
    pane->setReadOnly(true);
    pane->setFrameShape(QFrame::NoFrame);
    pane->setMaximumBlockCount(mostLines);
    pane->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    // Qt stops following the end once the pane has been resized or hidden; only the user should stop it.
    QScrollBar* bar = pane->verticalScrollBar();
    QObject::connect(bar, &QScrollBar::rangeChanged, bar, [bar, end = 0, mostLines](int /*start*/, int newEnd) mutable {
        if (std::exchange(end, newEnd) <= bar->value() && mostLines > 0) {
            bar->setValue(newEnd);
        }
    });
    return pane;
}

bool hasFailedPoints(const Dataset& dataset)
{
    return std::ranges::any_of(dataset.points,
                               [](const Point& point) { return !point.ok() && point.bucket == Bucket::Serving; });
}

} // namespace

RunsPage::RunsPage(ExploreState& shown, RunLauncher& launcher, QSettings& settings)
    : Page({PageId::Runs, "Runs", Glyph::Runs, "Ctrl+8", false}, shown),
      m_launcher(launcher),
      m_editor(new PlanEditor),
      m_slurm(new SlurmBar(settings, this)),
      m_view(new RunView(workspace().request())),
      m_past(new PastRuns(settings)),
      m_start(makeButton("Start")),
      m_cancel(makeButton("Cancel Run")),
      m_progress(new QProgressBar),
      m_status(new QLabel),
      m_explore(makeButton("Open in Explore")),
      m_reuse(makeButton("Use Its Plan")),
      m_resume(makeButton("Resume…")),
      m_details(new TableTabs("Run details")),
      m_tabs(&m_details->tabs()),
      m_commands(makeTextPane("Commands", "The commands appear once the plan has no errors.", 0)),
      m_events(makeTextPane("Run events", "Each point is listed here as it ends.", 20'000)),
      m_log(makeTextPane("Server log", "The server's output appears here, and is kept in the run's folder.", 5000)),
      m_arms(new TableView("Arms of the run"))
{
    auto* plan = new Card({}, gridUnit);
    plan->column().addWidget(m_editor, 1);
    plan->column().addWidget(m_slurm);
    auto* whole = new QSplitter;
    whole->setChildrenCollapsible(false);
    whole->addWidget(plan);
    whole->addWidget(makeRunSide());
    whole->setSizes({3900, 6100});
    fill(whole);
    connectParts();
    showButtons();
    showArms();
}

QWidget* RunsPage::makeRunSide()
{
    m_status->setAccessibleName("Run status");
    m_status->setTextFormat(Qt::PlainText);
    m_status->setWordWrap(true);
    m_progress->setAccessibleName("Run progress");
    m_progress->setRange(0, progressSteps);
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(6);
    m_start->setMinimumWidth(90);
    m_start->setProperty(FlatStyle::accentProperty, true);
    m_details->addPane(m_commands, "Commands");
    m_details->addPane(m_events, "Progress");
    m_details->addPane(m_log, "Server log");
    m_details->addPane(m_arms, "Arms");
    m_details->addPane(m_past, "Past runs");

    auto* bar = new QHBoxLayout;
    bar->addWidget(m_start);
    bar->addWidget(m_cancel);
    bar->addWidget(m_status, 1);
    for (QPushButton* button : {m_resume, m_reuse, m_explore}) {
        bar->addWidget(button);
    }
    auto* parts = new QSplitter(Qt::Vertical);
    parts->addWidget(m_view);
    parts->addWidget(m_details);
    parts->setChildrenCollapsible(false);
    parts->setSizes({6000, 4000});
    auto* side = new QWidget;
    auto* layout = new QVBoxLayout(side);
    layout->setContentsMargins({});
    layout->addLayout(bar);
    layout->addWidget(m_progress);
    layout->addWidget(parts, 1);
    return side;
}

void RunsPage::connectParts()
{
    connect(m_editor, &PlanEditor::preparedChanged, this, [this] {
        workspace().setPlan(m_editor->draft());
        showCommands();
        if (!m_launcher.isRunning()) {
            m_tabs->setCurrentWidget(m_commands);
        }
    });
    connect(m_editor, &PlanEditor::replaced, this, [this] { m_mode = RunMode::Fresh; });
    connect(m_slurm, &SlurmBar::changed, this, &RunsPage::showCommands);
    connect(m_start, &QPushButton::clicked, this, &RunsPage::start);
    connect(m_cancel, &QPushButton::clicked, &m_launcher, &RunLauncher::cancel);
    connect(m_explore, &QPushButton::clicked, this, [this] {
        workspace().open({m_view->folder()});
        workspace().showPage(PageId::Explore);
    });
    connect(m_reuse, &QPushButton::clicked, this, [this] { takeShownPlan(RunMode::Fresh); });
    connect(m_resume, &QPushButton::clicked, this, [this] {
        takeShownPlan(hasFailedPoints(*m_view->view().dataset) ? RunMode::RetryFailed : RunMode::Resume);
    });
    connect(&m_launcher, &RunLauncher::advanced, this, &RunsPage::showProgress);
    connect(&m_launcher, &RunLauncher::ended, this, &RunsPage::showEnd);
    connect(m_view, &RunView::viewChanged, this, &RunsPage::showArms);
    connect(m_view, &RunView::findingsRequested, m_explore, &QPushButton::click);
    connect(m_view, &RunView::viewChanged, this, &RunsPage::showButtons);
    connect(m_past, &PastRuns::changed, this, &RunsPage::showCommands);
    connect(m_past, &PastRuns::chosen, this, [this](const std::string& path) {
        if (!m_launcher.isRunning()) {
            m_view->showRun(path);
            m_status->setText(plain(fileNameOf(path)));
        }
    });
}

void RunsPage::follow()
{
    if (const PlanDraft plan = workspace().state().plan; !plan.text.empty() && plan != m_editor->draft()) {
        m_editor->setPlan(plan.text, QString::fromStdString(plan.folder));
    }
}

void RunsPage::start()
{
    const std::shared_ptr<const PreparedRun> run = m_editor->prepared();
    const std::string folder = m_mode == RunMode::Fresh ? m_past->makeRunFolder(run->plan.name) : m_resumed;
    if (folder.empty()) {
        m_status->setText("No folder can be made in " + m_past->folder());
        m_tabs->setCurrentWidget(m_past);
        return;
    }
    m_events->setPlainText(plain("saving to " + folder));
    m_log->clear();
    m_progress->setValue(0);
    m_tabs->setCurrentWidget(m_events);
    m_view->showRun(folder);
    m_launcher.start(run, folder, std::exchange(m_mode, RunMode::Fresh), m_slurm->arguments());
    showButtons();
    m_cancel->setFocus();
}

void RunsPage::takeShownPlan(RunMode mode)
{
    if (const PastRun* shown = m_past->find(m_view->folder())) {
        m_editor->setPlan(shown->manifest.planText, QString::fromStdString(shown->manifest.planFolder));
        m_resumed = shown->path;
        m_mode = mode;
    }
}

void RunsPage::showCommands()
{
    if (const auto& run = m_editor->prepared()) {
        const std::string target = m_mode == RunMode::Fresh
                                       ? "Start makes a new folder in " + m_past->folder().toStdString()
                                       : fmt::format("Resume measures what is missing{} in {}",
                                                     m_mode == RunMode::RetryFailed ? " or failed" : "", m_resumed);
        const auto sbatch = m_slurm->arguments();
        const std::string commands =
            planPreview(*run, OutputFormat::Text) + (sbatch ? slurm::preview(*run, *sbatch) : "");
        m_commands->setPlainText(run->canRun() ? plain(target) + '\n' + QString::fromStdString(commands) : "");
    }
    showButtons();
}

void RunsPage::showButtons()
{
    const bool isRunning = m_launcher.isRunning();
    const PastRun* shown = isRunning ? nullptr : m_past->find(m_view->folder());
    const Dataset& dataset = *m_view->view().dataset;
    m_start->setText(m_mode == RunMode::Fresh ? "Start" : "Resume");
    m_start->setEnabled(!isRunning && m_editor->prepared() != nullptr && m_editor->prepared()->canRun());
    m_cancel->setVisible(isRunning);
    const QString hurry = m_slurm->arguments() ? "Stop Waiting" : "Kill Server";
    m_cancel->setText(m_launcher.isCancelling() ? hurry : "Cancel");
    m_slurm->setEnabled(!isRunning);
    if (std::exchange(m_wasRunning, isRunning) != isRunning) {
        Q_EMIT changed();
    }
    m_progress->setVisible(isRunning);
    m_explore->setVisible(!dataset.points.empty());
    m_reuse->setVisible(shown != nullptr);
    m_resume->setVisible(shown != nullptr && m_mode == RunMode::Fresh &&
                         (shown->manifest.state != RunState::Finished || hasFailedPoints(dataset)));
}

void RunsPage::showProgress(const RunStatus& status, const QStringList& events, const QStringList& log)
{
    if (status.total > 0) {
        m_progress->setValue(static_cast<int>(status.fraction * progressSteps));
        m_status->setText(plain(fmt::format("{}  ·  {}{}", status.activity, status.count(),
                                            status.timeLeft ? "  ·  " + timeLeftText(*status.timeLeft) : "")));
    }
    for (const auto& [pane, lines] : {std::pair(m_events, &events), std::pair(m_log, &log)}) {
        if (!lines->empty()) {
            pane->appendPlainText(lines->join('\n'));
        }
    }
    showButtons();
}

void RunsPage::showEnd(const Result<RunState>& result)
{
    if (result) {
        m_status->setText(plain(fmt::format("{}: {}", capitalised(name(*result)), fileNameOf(m_view->folder()))));
    } else {
        m_status->setText(plain(describe(result.error())));
    }
    m_past->refresh();
    showCommands();
}

void RunsPage::showArms()
{
    const std::vector<ArmRow> rows = armsOf(m_view->view().chart.points);
    m_arms->setTable(armsTable(rows));
    offerTab(*m_tabs, m_tabs->indexOf(m_arms), !rows.empty());
}

} // namespace sweepscope
