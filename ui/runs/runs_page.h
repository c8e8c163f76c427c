#pragma once

#include "core/sources/loader.h"
#include "ui/runs/run_launcher.h"
#include "ui/tables/table_tabs.h"
#include "ui/workspace/explore_state.h"
#include "ui/workspace/page.h"
#include "ui/workspace/report_source.h"

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QSettings;
class QTabWidget;
class QWidget;

namespace sweepscope {

class PastRuns;
class PlanEditor;
class RunView;
class SlurmBar;
class TableView;

/// A plan on the left; on the right its commands, its progress, and the front of the run that is under way or chosen.
class RunsPage : public Page {
    Q_OBJECT

public:
    RunsPage(ExploreState& shown, RunLauncher& launcher, QSettings& settings);

    Badge badge() const override { return {m_launcher.isRunning() ? 1U : 0U, Tone::Good, "a run is under way"}; }
    std::optional<ReportSource> report() const override { return std::nullopt; }

protected:
    void follow() override;

private:
    QWidget* makeRunSide();
    void connectParts();
    void start();
    /// Puts the shown run's plan into the editor. Unless the mode is Fresh, Start then goes on with that run.
    void takeShownPlan(RunMode mode);
    void showCommands();
    void showButtons();
    void showProgress(const RunStatus& status, const QStringList& events, const QStringList& log);
    void showEnd(const Result<RunState>& result);
    void showArms();

    RunLauncher& m_launcher;
    bool m_wasRunning = false;
    RunMode m_mode = RunMode::Fresh;
    /// The run that Start goes on with, unless the mode is Fresh.
    std::string m_resumed;

    PlanEditor* m_editor;
    SlurmBar* m_slurm;
    RunView* m_view;
    PastRuns* m_past;
    QPushButton* m_start;
    QPushButton* m_cancel;
    QProgressBar* m_progress;
    QLabel* m_status;
    QPushButton* m_explore;
    QPushButton* m_reuse;
    QPushButton* m_resume;
    TableTabs* m_details;
    QTabWidget* m_tabs;
    QPlainTextEdit* m_commands;
    QPlainTextEdit* m_events;
    QPlainTextEdit* m_log;
    TableView* m_arms;
};

} // namespace sweepscope
