#include "ui/menus/share_actions.h"

#include "core/sources/saving.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"
#include "ui/chart/figure.h"
#include "ui/chart/image_export.h"
#include "ui/chart/web_page.h"
#include "ui/dialogs/message.h"
#include "ui/dialogs/report_dialog.h"
#include "ui/menus/sharing.h"
#include "ui/menus/snapshot_saver.h"
#include "ui/qt_text.h"

#include <QAction>
#include <QClipboard>
#include <QDialog>
#include <QDir>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMessageBox>
#include <QMimeData>
#include <QStatusBar>

namespace sweepscope {
namespace {

/// A text, and what was taken out of it.
using Redacted = std::pair<std::string, std::vector<std::string>>;
} // namespace

ShareActions::ShareActions(ExploreState& shown, std::function<const Page&()> page, QString pasteFolder,
                           QMainWindow& window)
    : QObject(&window),
      m_shown(shown),
      m_page(std::move(page)),
      m_pasteFolder(std::move(pasteFolder)),
      m_window(window),
      m_reportFolder(QDir::current().filePath("report"))
{
    const auto add = [this](const QString& text, const QString& shortcut, const auto& handler) {
        auto* action = new QAction(text, this);
        action->setShortcut(shortcut);
        connect(action, &QAction::triggered, this, handler);
        return m_actions.emplace_back(action);
    };
    add("Copy for &PR", "Ctrl+Shift+P", [this] { copyChart(true); });
    add("&Copy Chart", "Ctrl+Shift+C", [this] { copyChart(false); });
    add("Copy as Mar&kdown", "Ctrl+Shift+M", [this] { copyMarkdown(); });
    m_command = add("Copy as C&ommand", "Ctrl+Shift+K", [this] { copyCommand(); });
    add("&Export for PR…", "Ctrl+E", [this] { askToExport(); });
    add("Save &Web Page…", "Ctrl+Shift+E", [this] { askToSavePage(); });
    add("&Save Chart As…", "Ctrl+S", [this] { askToSaveChart(); });
    add("Save S&napshot…", "Ctrl+Shift+S", [this, saver = new SnapshotSaver(shown, window)] {
        if (const auto source = m_page().report()) {
            saver->askForWords(*source);
        }
    });
    connect(&shown, &ExploreState::viewChanged, this, &ShareActions::enableWhatApplies);
    connect(&shown.workspace(), &Workspace::viewChanged, this, &ShareActions::enableWhatApplies);
    enableWhatApplies();
}

void ShareActions::enableWhatApplies()
{
    const Dataset& dataset = *m_shown.view()->dataset;
    const PageId page = m_shown.workspace().view().page;
    for (QAction* action : std::as_const(m_actions)) {
        action->setEnabled(page != PageId::Runs &&
                           (action == m_command ? !dataset.sources.empty() : !dataset.points.empty()));
    }
    m_actions.front()->setEnabled(m_actions.front()->isEnabled() && page != PageId::Lint);
}

std::optional<ShownChart> ShareActions::chart()
{
    auto shown = m_page().chart();
    if (!shown) {
        m_window.statusBar()->showMessage("This page shows no chart", 4000);
    }
    return shown;
}

void ShareActions::tellOfFailure(const std::string& cause)
{
    showMessage(m_window, QMessageBox::Warning, "Nothing was exported", plain(cause));
}

void ShareActions::copyChart(bool withRows)
{
    constexpr std::size_t mostRows = 100;
    auto shown = chart();
    if (!shown) {
        return;
    }
    if (withRows) {
        keepPanelsInSight(*shown);
    }
    Redactor redactor;
    redact(*shown, redactor);
    const auto image = toImage(Figure(shown->chart, shown->presentation, Theme::of(m_window.palette())));
    if (!image) {
        tellOfFailure(image.error());
        return;
    }
    auto* data = new QMimeData;
    data->setImageData(*image);
    QString done = "Copied the chart";
    if (const TableView* table = m_page().table(); withRows) {
        Table rows = table ? table->excerpt(mostRows)() : Table();
        done += plain(" and " + counted(rows.rows.size(), "row"));
        data->setText(
            QString::fromStdString(commentOn(*shown, std::move(rows), table ? table->excerptSize() : 0, redactor)));
    }
    QGuiApplication::clipboard()->setMimeData(data);
    showExported(m_window, done, redactor.report());
}

void ShareActions::copyMarkdown()
{
    const auto source = m_page().report();
    if (!source) {
        return;
    }
    m_job.start(
        [source = *source] {
            return source.report({}).map([](const PrReport& made) {
                std::string text = made.markdown({std::nullopt});
                return Redacted(std::move(text), made.redacted());
            });
        },
        [this](const Result<Redacted>& copied) {
            if (copied) {
                QGuiApplication::clipboard()->setText(QString::fromStdString(copied->first));
                showExported(m_window, "Copied the report, without its charts", copied->second);
            } else {
                tellOfFailure(describe(copied.error()));
            }
        });
}

void ShareActions::copyCommand()
{
    const auto call = m_page().command();
    if (!call) {
        return;
    }
    const std::optional<ReviewNotes>& review = m_shown.workspace().state().review;
    const std::optional<CompareChoice>& sides = call->view.comparison;
    // Only the review itself chooses those points.
    const auto line = review && sides && sides->candidate.members ? shell::quotedLine(review->command)
                                                                  : commandLineOf(*call, m_pasteFolder);
    if (line) {
        QGuiApplication::clipboard()->setText(QString::fromStdString(*line));
        showExported(m_window, "Copied the command", {});
    } else {
        tellOfFailure(describe(line.error()));
    }
}

void ShareActions::askForFile(const QString& title, const QStringList& kinds, const QString& name,
                              const std::function<void(const std::string&)>& save)
{
    const auto suffixOf = [](const QString& kind) { return kind.section("*.", 1).chopped(1); };
    auto* dialog = new QFileDialog(&m_window, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(kinds);
    // The dialog adds the suffix itself, so that it asks before overwriting the file that is really written.
    dialog->setDefaultSuffix(suffixOf(kinds.front()));
    dialog->selectFile(name);
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog, suffixOf](const QString& kind) { dialog->setDefaultSuffix(suffixOf(kind)); });
    connect(dialog, &QDialog::accepted, this, [dialog, save] { save(dialog->selectedFiles().value(0).toStdString()); });
    dialog->open();
}

void ShareActions::askToSaveChart()
{
    const auto asShown = chart();
    if (!asShown) {
        return;
    }
    askForFile("Save chart", {"PNG image (*.png)", "SVG drawing (*.svg)", "PDF document (*.pdf)"}, "chart",
               [this, original = *asShown](const std::string& path) {
                   ShownChart shown = original;
                   Redactor redactor;
                   redact(shown, redactor);
                   if (const auto saved =
                           saveFigure(Figure(shown.chart, shown.presentation, Theme::of(m_window.palette())), path)) {
                       showExported(m_window, plain("Saved " + path), redactor.report());
                   } else {
                       tellOfFailure(describe(saved.error()));
                   }
               });
}

void ShareActions::askToSavePage()
{
    const auto source = m_page().report();
    if (!source) {
        return;
    }
    askForFile("Save web page", {"Web page (*.html)"}, "report", [this, source = *source](const std::string& path) {
        m_job.start(
            [source, path] {
                return source.report({}).and_then([&](const PrReport& made) {
                    return saveFile(path, webPageOf(made, source.call.view.annotations)).map([&] {
                        return Redacted(path, made.redacted());
                    });
                });
            },
            [this](const Result<Redacted>& saved) {
                if (saved) {
                    showExported(m_window, plain("Saved " + saved->first), saved->second);
                } else {
                    tellOfFailure(describe(saved.error()));
                }
            });
    });
}

void ShareActions::askToExport()
{
    const auto source = m_page().report();
    if (!source) {
        return;
    }
    auto* dialog = new ReportDialog(*source, m_reportFolder, &m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_reportFolder = dialog->folder();
        showExported(m_window, "Saved the report in " + m_reportFolder, dialog->redacted());
    });
    dialog->open();
}

} // namespace sweepscope
