#include "ui/menus/snapshot_saver.h"

#include "ui/dialogs/message.h"
#include "ui/dialogs/snapshot_dialog.h"
#include "ui/qt_text.h"

#include <QCoroFuture>
#include <QDialog>
#include <QFileDialog>
#include <QMainWindow>
#include <QMessageBox>
#include <QPointer>
#include <QStatusBar>
#include <QtConcurrentRun>

namespace sweepscope {

SnapshotSaver::SnapshotSaver(ExploreState& explore, QMainWindow& window)
    : QObject(&window), m_explore(explore), m_window(window)
{
}

void SnapshotSaver::askForWords(const ReportSource& source)
{
    m_request.statements.add(m_explore.view()->dataset->statements());
    auto* dialog = new SnapshotDialog(*m_explore.view(), source.comparison != nullptr, m_request, &m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog, source] {
        m_request = dialog->request();
        m_request.view = source.call.view;
        askForFile(source, dialog->wantsOnlyShownPoints());
    });
    connect(dialog, &QDialog::rejected, this, [this] { m_request.statements = {}; });
    dialog->open();
}

void SnapshotSaver::askForFile(const ReportSource& source, bool onlyShown)
{
    auto* dialog = new QFileDialog(&m_window, "Save snapshot");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter("Snapshot (*.sweep.json)");
    dialog->setDefaultSuffix("sweep.json");
    dialog->selectFile("results.sweep.json");
    connect(dialog, &QDialog::accepted, this, [this, dialog, source, onlyShown] {
        m_request.path = dialog->selectedFiles().value(0).toStdString();
        save(source, onlyShown);
    });
    dialog->open();
}

QCoro::Task<> SnapshotSaver::save(ReportSource source, bool onlyShown)
{
    const QPointer<SnapshotSaver> self(this);
    const QString path = plain(m_request.path);
    auto future = QtConcurrent::run([source, onlyShown, request = m_request] {
        const Dataset& dataset = *source.dataset;
        const Filter filter = onlyShown ? request.view.options.filter.withoutLimits() : Filter();
        return source.comparison
                   ? saveSnapshot(*source.comparison, request)
                   : saveSnapshot({{}, &dataset, filter.select(dataset.points), dataset.unjoinedEvals(filter)},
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
