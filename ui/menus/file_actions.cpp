#include "ui/menus/file_actions.h"

#include "core/remote/address.h"
#include "core/sources/privacy/chart_redaction.h"
#include "core/support/lists.h"
#include "ui/dialogs/column_dialog.h"
#include "ui/dialogs/message.h"
#include "ui/qt_text.h"

#include <QAction>
#include <QClipboard>
#include <QDialog>
#include <QFileInfo>
#include <QGuiApplication>
#include <QKeySequence>
#include <QMainWindow>
#include <QMenu>
#include <QMimeData>
#include <QStatusBar>
#include <QUrl>

namespace sweepscope {
namespace {

constexpr int messageMilliseconds = 4000;

QStringList localPathsIn(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

bool isUrl(const QString& text)
{
    return remote::isAddress(text.toStdString()) && !text.contains('\n') && remote::parseAddress(text.toStdString()) &&
           !QFileInfo::exists(text);
}

} // namespace

FileActions::FileActions(Workspace& workspace, WorkspaceKeeper& keeper, RecentPaths& recent, QMainWindow& window)
    : QObject(&window), m_workspace(workspace), m_keeper(keeper), m_recent(recent), m_window(window)
{
    const auto add = [this](const QString& text, const QKeySequence& shortcut, auto handler) {
        auto* action = new QAction(text, this);
        action->setShortcut(shortcut);
        connect(action, &QAction::triggered, this, handler);
        m_openActions.push_back(action);
    };
    add("&Open Files…", QKeySequence::Open, [this] { askToOpen(QFileDialog::ExistingFiles); });
    add("Open &Folder…", QKeySequence("Ctrl+Shift+O"), [this] { askToOpen(QFileDialog::Directory); });
    add("Open &URL…", QKeySequence("Ctrl+U"), [this] { Q_EMIT urlRequested({}); });
    add("&Paste Results", QKeySequence::Paste, [this] { paste(); });
    add("Open &Demo", {}, [this] { open({plain(demoPath)}); });
    add("Re&view Pull Request…", QKeySequence("Ctrl+Shift+R"), [this] { Q_EMIT reviewRequested(); });
    add("&New Run", QKeySequence::New, [this] { m_workspace.showPage(PageId::Runs); });
}

void FileActions::fill(QMenu& menu, const QList<QAction*>& labelling)
{
    menu.addActions(m_openActions);
    QMenu* recent = menu.addMenu("Open &Recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    menu.addAction("Re&load", QKeySequence("F5"), &m_workspace, &Workspace::reload);
    menu.addAction("Close &All", QKeySequence("Ctrl+W"), this, [this] {
        m_keeper.putAside();
        m_workspace.closeAll();
    });
    QAction* earlier = menu.addAction("Reopen Earlier &Workspace", this, [this] {
        if (const auto reopened = m_keeper.reopenEarlier(); !reopened) {
            tell(m_window, plain(reopened.error()));
        }
    });
    connect(&menu, &QMenu::aboutToShow, earlier, [this, earlier] { earlier->setEnabled(m_keeper.hasEarlier()); });
    menu.addSeparator();
    menu.addActions(labelling);
    QAction* columns = menu.addAction("&Map Columns…", this, &FileActions::askAboutColumns);
    columns->setEnabled(false);
    connect(&m_workspace, &Workspace::datasetChanged, columns, [this, columns] {
        columns->setEnabled(!m_workspace.dataset()->questions.empty() || !m_workspace.request().tablesBySource.empty());
    });
    menu.addSeparator();
    menu.addAction("&Quit", QKeySequence("Ctrl+Q"), &m_window, &QWidget::close);
}

void FileActions::fillRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& path : m_recent.paths()) {
        menu.addAction(buttonText(path.toStdString()), this, [this, path] { open({path}); });
    }
    menu.addSeparator();
    menu.addAction("Clear List", &m_recent, &RecentPaths::clear)->setEnabled(!m_recent.paths().empty());
}

void FileActions::open(const QStringList& paths)
{
    std::vector<std::string> wanted;
    for (const QString& path : paths) {
        if (isUrl(path)) {
            Q_EMIT urlRequested(path);
        } else {
            m_recent.add(path);
            wanted.push_back(path.toStdString());
        }
    }
    if (isAmong(demoPath, wanted)) {
        m_keeper.putAside();
    }
    if (!wanted.empty()) {
        m_workspace.open(wanted);
    }
}

bool FileActions::canOpen(const QMimeData& data)
{
    return data.hasUrls() ? !localPathsIn(data).empty() || isUrl(data.text().trimmed())
                          : !data.text().trimmed().isEmpty();
}

void FileActions::openData(const QMimeData& data)
{
    const QString text = data.text().trimmed();
    if (isUrl(text)) {
        Q_EMIT urlRequested(text);
    } else if (data.hasUrls()) {
        open(localPathsIn(data));
    } else if (text.startsWith('/') && !text.contains('\n') && (QFileInfo(text).isFile() || QFileInfo(text).isDir())) {
        open({text});
    } else {
        // The last line of a paste is whole, with or without its line break.
        m_workspace.paste(data.text().toStdString() + '\n');
    }
}

void FileActions::paste()
{
    if (const QMimeData* data = QGuiApplication::clipboard()->mimeData(); data != nullptr && canOpen(*data)) {
        openData(*data);
    } else {
        m_window.statusBar()->showMessage("The clipboard holds no text or file", messageMilliseconds);
    }
}

void FileActions::askAboutColumns()
{
    (new ColumnDialog(m_workspace, &m_window))->open();
}

void FileActions::askToOpen(QFileDialog::FileMode mode)
{
    auto* dialog =
        new QFileDialog(&m_window, mode == QFileDialog::Directory ? "Open results or recipes" : "Open results");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    if (const QStringList recent = m_recent.paths(); !recent.empty()) {
        dialog->setDirectory(QFileInfo(recent.front()).path());
    }
    connect(dialog, &QDialog::accepted, this, [this, dialog] { open(dialog->selectedFiles()); });
    dialog->open();
}

} // namespace sweepscope
