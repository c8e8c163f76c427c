#include "ui/menus/file_actions.h"

#include "core/sources/source.h"
#include "ui/chart/image_export.h"
#include "ui/qt_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QStatusBar>

namespace sweepscope {
namespace {

constexpr int messageMilliseconds = 4000;

} // namespace

FileActions::FileActions(Workspace& workspace, ExploreState& explore, RecentPaths& recent, QMainWindow& window)
    : QObject(&window), m_workspace(workspace), m_explore(explore), m_recent(recent), m_window(window)
{
    const auto add = [this](const QString& text, const QKeySequence& shortcut, auto handler) {
        auto* action = new QAction(text, this);
        action->setShortcut(shortcut);
        connect(action, &QAction::triggered, this, handler);
        m_openActions.push_back(action);
    };
    add("&Open Files…", QKeySequence::Open, [this] { askToOpen(QFileDialog::ExistingFiles); });
    add("Open &Folder…", QKeySequence("Ctrl+Shift+O"), [this] { askToOpen(QFileDialog::Directory); });
    add("Open &Demo", {}, [this] { open({plain(demoPath)}); });
}

void FileActions::fill(QMenu& menu)
{
    menu.addActions(m_openActions);
    QMenu* recent = menu.addMenu("Open &Recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    menu.addAction("Re&load", QKeySequence("F5"), &m_workspace, &Workspace::reload);
    menu.addAction("Close &All", QKeySequence("Ctrl+W"), &m_workspace, &Workspace::closeAll);
    menu.addSeparator();
    for (QAction* action : {menu.addAction("&Copy Chart", QKeySequence("Ctrl+Shift+C"), this, &FileActions::copy),
                            menu.addAction("&Save Chart As…", QKeySequence("Ctrl+S"), this, &FileActions::askToSave)}) {
        action->setEnabled(false);
        connect(&m_explore, &ExploreState::viewChanged, action,
                [this, action] { action->setEnabled(!m_explore.view()->chart.panels.empty()); });
    }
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
        m_recent.add(path);
        wanted.push_back(path.toStdString());
    }
    if (!wanted.empty()) {
        m_workspace.open(wanted);
    }
}

QFileDialog* FileActions::makeDialog(const QString& title)
{
    auto* dialog = new QFileDialog(&m_window, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

void FileActions::askToOpen(QFileDialog::FileMode mode)
{
    QFileDialog* dialog = makeDialog(mode == QFileDialog::Directory ? "Open results or recipes" : "Open results");
    dialog->setFileMode(mode);
    if (const QStringList recent = m_recent.paths(); !recent.empty()) {
        dialog->setDirectory(QFileInfo(recent.front()).path());
    }
    connect(dialog, &QDialog::accepted, this, [this, dialog] { open(dialog->selectedFiles()); });
    dialog->open();
}

void FileActions::askToSave()
{
    QFileDialog* dialog = makeDialog("Save chart");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters({"PNG image (*.png)", "SVG drawing (*.svg)", "PDF document (*.pdf)"});
    // The dialog adds the suffix itself, so that it asks before overwriting the file that is really written.
    dialog->setDefaultSuffix("png");
    dialog->selectFile("chart");
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(filter.left(3).toLower()); });
    connect(dialog, &QDialog::accepted, this, [this, dialog] { save(dialog->selectedFiles().value(0)); });
    dialog->open();
}

Figure FileActions::figure() const
{
    return {m_explore.view()->chart, m_explore.presentation(), Theme::of(m_window.palette())};
}

void FileActions::save(const QString& path)
{
    if (const auto saved = saveFigure(figure(), path.toStdString())) {
        m_window.statusBar()->showMessage("Saved " + path, messageMilliseconds);
    } else {
        warn(describe(saved.error()));
    }
}

void FileActions::copy()
{
    if (const auto image = toImage(figure())) {
        QGuiApplication::clipboard()->setImage(*image);
        m_window.statusBar()->showMessage("Copied the chart", messageMilliseconds);
    } else {
        warn(image.error());
    }
}

void FileActions::warn(const std::string& message)
{
    auto* box =
        new QMessageBox(QMessageBox::Warning, "The chart was not exported", plain(message), QMessageBox::Ok, &m_window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace sweepscope
