#include "ui/menus/snapshot_action.h"

#include "ui/dialogs/message.h"
#include "ui/dialogs/snapshot_dialog.h"
#include "ui/qt_text.h"

#include <QCoroFuture>
#include <QFileDialog>
#include <QMainWindow>
#include <QPointer>
#include <QStatusBar>
#include <QtConcurrentRun>

namespace sweepscope {

SnapshotAction::SnapshotAction(ExploreState& explore, QMainWindow& window)
    : QAction("Save S&napshot…", &window), m_explore(explore), m_window(window)
{
    setShortcut(QKeySequence("Ctrl+Shift+S"));
    setEnabled(false);
    connect(&explore, &ExploreState::viewChanged, this,
            [this] { setEnabled(!m_explore.view()->dataset->points.empty()); });
    connect(this, &QAction::triggered, this, &SnapshotAction::askForWords);
}

void SnapshotAction::askForWords()
{
    m_request.statements.add(m_explore.view()->dataset->statements());
    auto* dialog = new SnapshotDialog(*m_explore.view(), m_request, &m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_request = dialog->request();
        askForFile(m_explore.view(), dialog->wantsOnlyShownPoints());
    });
    connect(dialog, &QDialog::rejected, this, [this] { m_request.statements = {}; });
    dialog->open();
}

void SnapshotAction::askForFile(const ExploreViewPtr& view, bool onlyShown)
{
    auto* dialog = new QFileDialog(&m_window, "Save snapshot");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter("Snapshot (*.sweep.json)");
    dialog->setDefaultSuffix("sweep.json");
    dialog->selectFile("results.sweep.json");
    connect(dialog, &QDialog::accepted, this, [this, dialog, view, onlyShown] {
        m_request.path = dialog->selectedFiles().value(0).toStdString();
        save(view, onlyShown);
    });
    dialog->open();
}

QCoro::Task<> SnapshotAction::save(ExploreViewPtr view, bool onlyShown)
{
    const QPointer<SnapshotAction> self(this);
    const QString path = plain(m_request.path);
    auto future = QtConcurrent::run([view, onlyShown, request = m_request] {
        return saveSnapshot(*view->dataset, onlyShown ? view->chart.points : Filter().select(view->dataset->points),
                            request);
    });
    const auto redacted = co_await future;
    if (!self) {
        co_return;
    }
    if (!redacted) {
        showMessage(m_window, QMessageBox::Warning, "The snapshot was not saved", plain(redacted.error().message));
        co_return;
    }
    m_request.statements = {};
    m_window.statusBar()->showMessage("Saved " + path, 4000);
    if (!redacted->empty()) {
        showMessage(m_window, QMessageBox::Information, "Snapshot saved",
                    plain("Redacted: " + join(*redacted, "; ") + "."));
    }
}

} // namespace sweepscope
