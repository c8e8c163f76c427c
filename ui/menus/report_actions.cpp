#include "ui/menus/report_actions.h"

#include "ui/dialogs/message.h"
#include "ui/dialogs/report_dialog.h"
#include "ui/qt_text.h"

#include <QAction>
#include <QClipboard>
#include <QCoroFuture>
#include <QDir>
#include <QGuiApplication>
#include <QMainWindow>
#include <QPointer>

#include <QtConcurrentRun>

namespace sweepscope {

ReportActions::ReportActions(Workspace& workspace, ExploreState& explore, CompareState& compare, QMainWindow& window)
    : QObject(&window),
      m_workspace(workspace),
      m_explore(explore),
      m_compare(compare),
      m_window(window),
      m_actions{new QAction("&Export for PR…", this), new QAction("Copy as Mar&kdown", this)},
      m_folder(QDir::current().filePath("report"))
{
    m_actions.front()->setShortcut(QKeySequence("Ctrl+E"));
    m_actions.back()->setShortcut(QKeySequence("Ctrl+Shift+M"));
    connect(m_actions.front(), &QAction::triggered, this, &ReportActions::askToExport);
    connect(m_actions.back(), &QAction::triggered, this, &ReportActions::copy);
    for (QAction* action : std::as_const(m_actions)) {
        action->setEnabled(false);
        connect(&explore, &ExploreState::viewChanged, action,
                [this, action] { action->setEnabled(!m_explore.view()->dataset->points.empty()); });
    }
}

ReportSource ReportActions::source() const
{
    if (m_compare.isWatched() && m_compare.view()->comparison) {
        return ReportSource::ofComparison(m_compare.view(), m_workspace.request());
    }
    const ExploreView& view = *m_explore.view();
    return ReportSource::ofExplore(view.dataset, m_workspace.request(), view.options,
                                   m_explore.presentation().annotations);
}

void ReportActions::askToExport()
{
    auto* dialog = new ReportDialog(source(), m_folder, &m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_folder = dialog->folder();
        showExported(m_window, "Saved the report in " + m_folder, dialog->redacted());
    });
    dialog->open();
}

QCoro::Task<> ReportActions::copy()
{
    using Copied = std::pair<std::string, std::vector<std::string>>;
    const QPointer<ReportActions> self(this);
    auto future = QtConcurrent::run([source = source()] {
        return source.report({}).map([](const PrReport& report) {
            std::string text = report.markdown({std::nullopt});
            return Copied(std::move(text), report.redacted());
        });
    });
    const Result<Copied> copied = co_await future;
    if (self && copied) {
        QGuiApplication::clipboard()->setText(QString::fromStdString(copied->first));
        showExported(m_window, "Copied the report, without its charts", copied->second);
    } else if (self) {
        showMessage(m_window, QMessageBox::Warning, "The report was not copied", plain(describe(copied.error())));
    }
}

} // namespace sweepscope
