#pragma once

#include "core/sources/loader.h"
#include "ui/state/run_launcher.h"

#include <QSplitter>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QSettings;
class QTabWidget;

namespace sweepscope {

class PastRuns;
class PlanEditor;
class RunView;
class TableView;

/// A plan on the left; on the right its commands, its progress, and the front of the run that is under way or chosen.
class RunsPage : public QSplitter {
    Q_OBJECT
public:
    RunsPage(RunLauncher& launcher, QSettings& settings, const LoadRequest& request, QWidget* parent = nullptr);

Q_SIGNALS:
    void openRequested(const QString& folder);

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
    RunMode m_mode = RunMode::Fresh;
    /// The run that Start goes on with, unless the mode is Fresh.
    std::string m_resumed;

    PlanEditor* m_editor;
    RunView* m_view;
    PastRuns* m_past;
    QPushButton* m_start;
    QPushButton* m_cancel;
    QProgressBar* m_progress;
    QLabel* m_status;
    QPushButton* m_explore;
    QPushButton* m_reuse;
    QPushButton* m_resume;
    QTabWidget* m_tabs;
    QPlainTextEdit* m_commands;
    QPlainTextEdit* m_events;
    QPlainTextEdit* m_log;
    TableView* m_arms;
};

} // namespace sweepscope
