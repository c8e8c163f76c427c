#include "ui/workspace/recipe_watcher.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>

#include <utility>

namespace sweepscope {
namespace {

constexpr int pauseMs = 120;

QString listingOf(const QString& folder)
{
    QString listing;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.yaml", "*.yml", "*.sh"}, QDir::Files | QDir::Hidden)) {
        listing += QString("%1 %2 %3/")
                       .arg(file.size())
                       .arg(file.metadataChangeTime().toMSecsSinceEpoch())
                       .arg(file.fileName());
    }
    return listing;
}

} // namespace

RecipeWatcher::RecipeWatcher(QObject* parent) : QObject(parent)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMs);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &RecipeWatcher::check);
}

void RecipeWatcher::watch(const LintReport& report)
{
    QStringList files;
    QMap<QString, QString> listings;
    const auto addFolderOf = [&](const std::string& path) {
        const QString folder = QFileInfo(QString::fromStdString(path)).absolutePath();
        if (!path.empty() && !listings.contains(folder)) {
            listings[folder] = m_listings.contains(folder) ? m_listings[folder] : listingOf(folder);
        }
    };
    for (const auto& tree : report.trees) {
        addFolderOf(tree->source.tree->diskPath(std::string(configFileName)));
        for (const TextFilePtr& file : tree->recipes.files) {
            addFolderOf(file->diskPath());
            files << QString::fromStdString(file->diskPath());
        }
    }
    m_listings = listings;
    // A file that was replaced, as most editors do, has to be watched anew.
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.empty()) {
        m_watcher.removePaths(old);
    }
    files.removeAll(QString());
    if (!listings.empty()) {
        m_watcher.addPaths(files + listings.keys());
        // Something may have been saved while the lint ran.
        m_pause.start();
    }
}

void RecipeWatcher::check()
{
    bool hasChanged = false;
    for (auto entry = m_listings.begin(); entry != m_listings.end(); ++entry) {
        const QString listing = listingOf(entry.key());
        hasChanged = std::exchange(entry.value(), listing) != listing || hasChanged;
    }
    if (hasChanged) {
        Q_EMIT changed();
    }
}

} // namespace sweepscope
