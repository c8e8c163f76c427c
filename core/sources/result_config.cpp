#include "core/sources/result_config.h"

#include "core/sources/folder_tree.h"

#include <QDir>
#include <QFileInfo>

namespace sweepscope {
namespace {

/// From `start` up to the root of its repository; `start` alone if it is in none.
QList<QDir> foldersToSearch(const QDir& start)
{
    QList<QDir> folders{start};
    for (QDir folder = start; !folder.exists(".git"); folders << folder) {
        if (!folder.cdUp()) {
            return {start};
        }
    }
    return folders;
}

} // namespace

std::optional<ResultConfig> resultConfigFor(const std::string& path, std::vector<Problem>& problems)
{
    const QFileInfo opened(QString::fromStdString(path));
    if (!opened.isDir() && !opened.isFile()) {
        return std::nullopt;
    }
    const QDir start(opened.isDir() ? opened.absoluteFilePath() : opened.absolutePath());
    const QString name = QString::fromUtf8(configFileName);
    for (const QDir& folder : foldersToSearch(start)) {
        if (!folder.exists(name)) {
            continue;
        }
        const std::string onDisk = folder.filePath(name).toStdString();
        const std::string shown =
            opened.isAbsolute() ? onDisk : QDir::current().relativeFilePath(folder.filePath(name)).toStdString();

        ResultConfig config{path, {}, opened.isDir() && folder == start};
        if (const auto text = readTextFile(onDisk, shown)) {
            config.config = parseConfig(std::make_shared<const TextFile>(shown, *text, onDisk), shown, problems);
        } else {
            problems.push_back(text.error());
        }
        return config;
    }
    return std::nullopt;
}

} // namespace sweepscope
