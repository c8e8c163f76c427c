#include "ui/runs/past_runs.h"

#include "core/support/text.h"
#include "ui/tables/table_view.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QDir>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>
#include <QShowEvent>
#include <QVBoxLayout>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr auto folderKey = "runs/folder";

Table tableOf(const std::vector<PastRun>& runs)
{
    Table table{{"Started", "Name", "State", "Points", "Folder"}, {}};
    for (const PastRun& run : runs) {
        const RunManifest& manifest = run.manifest;
        const QDateTime started =
            QDateTime::fromString(QString::fromStdString(manifest.started), Qt::ISODate).toLocalTime();
        // Whether its process still lives is not known here.
        const std::string_view state = manifest.state == RunState::Running ? "unfinished" : name(manifest.state);
        table.rows.push_back({Cell::of(started.toString("yyyy-MM-dd HH:mm").toStdString()), Cell::of(manifest.name),
                              Cell::of(state),
                              Cell::figure(fmt::format("{} of {}", run.savedPoints, manifest.plannedPoints),
                                           static_cast<double>(run.savedPoints)),
                              Cell::of(fileNameOf(run.path))});
    }
    return table;
}

} // namespace

PastRuns::PastRuns(QSettings& settings, QWidget* parent)
    : QWidget(parent),
      m_settings(settings),
      m_folder(new PathField("Folder of runs", QDir::home().filePath("sweepscope-runs"))),
      m_table(new TableView("Past runs"))
{
    m_folder->line().setText(settings.value(folderKey).toString());
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 6, 6, 0);
    bar->addWidget(new QLabel("Runs are kept in"));
    bar->addWidget(m_folder, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(bar);
    layout->addWidget(m_table, 1);

    connect(&m_folder->line(), &QLineEdit::editingFinished, this, &PastRuns::takeFolder);
    connect(m_table, &TableView::rowPicked, this, [this](std::size_t row) { Q_EMIT chosen(m_runs.at(row).path); });
}

QString PastRuns::folder() const
{
    return m_folder->path().isEmpty() ? m_folder->line().placeholderText() : QDir(m_folder->path()).absolutePath();
}

void PastRuns::takeFolder()
{
    m_settings.setValue(folderKey, m_folder->path().isEmpty() ? QString() : folder());
    refresh();
}

std::string PastRuns::makeRunFolder(const std::string& name) const
{
    static const QRegularExpression unfit(R"([^\w.-]+|^\.)", QRegularExpression::UseUnicodePropertiesOption);
    const QString stem = QString::fromStdString(name).left(60).replace(unfit, "-") +
                         QDateTime::currentDateTime().toString("-yyyyMMdd-HHmmss");
    const QDir parent(folder());
    QString own = stem;
    for (int attempt = 2; parent.exists(own); ++attempt) {
        own = QString("%1-%2").arg(stem).arg(attempt);
    }
    return parent.mkpath(parent.filePath(own)) ? parent.filePath(own).toStdString() : "";
}

const PastRun* PastRuns::find(const std::string& path) const
{
    const auto found = std::ranges::find(m_runs, path, &PastRun::path);
    return found == m_runs.end() ? nullptr : &*found;
}

void PastRuns::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void PastRuns::refresh()
{
    m_job.start([path = folder().toStdString()] { return pastRunsIn(path); },
                [this](auto runs) {
                    m_runs = std::move(runs);
                    m_table->setTable(tableOf(m_runs));
                    Q_EMIT changed();
                });
}

} // namespace sweepscope
