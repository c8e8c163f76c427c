#include "core/sources/folder_tree.h"

#include "core/model/run_format.h"
#include "core/sources/decoding.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::size_t peekBytes = 4096;

std::string withSlash(std::string folder)
{
    return folder.empty() || folder.ends_with('/') ? folder : std::move(folder) + '/';
}

Problem cannotRead(const std::string& name, const QIODevice& device)
{
    return {name, {}, "cannot be read: " + device.errorString().toStdString()};
}

} // namespace

bool isToolFolder(std::string_view name)
{
    return isOneOf(name, {".git", ".hg", ".venv", ".vscode", ".devcontainer", "node_modules", "__pycache__", "__MACOSX",
                          run_format::logFolder});
}

FileStamp stampOf(const std::string& path)
{
    const QFileInfo file(QString::fromStdString(path));
    if (!file.exists()) {
        return {};
    }
    return {file.size(), file.lastModified().toMSecsSinceEpoch(), file.metadataChangeTime().toMSecsSinceEpoch()};
}

Result<std::string> readBytes(QIODevice& device, const std::string& name)
{
    const Problem tooLarge{name, {}, std::string(tooLargeMessage)};
    if (device.size() > largestFile) {
        return failure(tooLarge);
    }
    // A pipe has no size, so read until it ends.
    constexpr qint64 chunk = 1 << 16;
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(device.size() + chunk));
    for (qint64 received = 1; received > 0;) {
        const std::size_t filled = bytes.size();
        bytes.resize(filled + chunk);
        received = device.read(&bytes[filled], chunk);
        if (received < 0) {
            return failure(cannotRead(name, device));
        }
        bytes.resize(filled + static_cast<std::size_t>(received));
        if (std::ssize(bytes) > largestFile) {
            return failure(tooLarge);
        }
    }
    return bytes;
}

Result<std::string> readBytes(const std::string& path, const std::string& name, std::size_t most)
{
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) {
        return failure(cannotRead(name, file));
    }
    return file.read(static_cast<qint64>(most)).toStdString();
}

Result<std::string> readBytes(const std::string& path, const std::string& name)
{
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) {
        return failure(cannotRead(name, file));
    }
    return readBytes(file, name);
}

Result<std::string> readTextFile(const std::string& path, const std::string& name)
{
    return readBytes(path, name).map(decodeText);
}

Result<std::string> DiskFile::read(const std::string& /*path*/) const
{
    return readTextFile(m_paths.front(), m_paths.front());
}

FolderTree::FolderTree(const QString& folder, std::string shownAs, const Progress& progress,
                       std::vector<Problem>& problems)
    : m_prefix(withSlash(QFileInfo(folder).canonicalFilePath().toStdString())),
      m_shownPrefix(withSlash(std::move(shownAs)))
{
    QSet<QString> visited;
    list("", QFileInfo(folder).canonicalFilePath(), progress, problems, visited);
    std::ranges::sort(m_paths);
}

FolderTree::FolderTree(const std::string& file)
    : m_prefix(withSlash(QFileInfo(QFileInfo(QString::fromStdString(file)).path()).canonicalFilePath().toStdString())),
      m_shownPrefix(file.substr(0, file.rfind('/') + 1)),
      m_paths{std::string(fileNameOf(file))}
{
}

void FolderTree::list(const std::string& subfolder, const QString& canonical, const Progress& progress,
                      std::vector<Problem>& problems, QSet<QString>& visited)
{
    // Links can lead to a folder twice, or round in a circle.
    if (progress.cancelled() || visited.contains(canonical)) {
        return;
    }
    visited.insert(canonical);
    const QDir folder(QString::fromStdString(m_prefix + subfolder));
    if (!folder.isReadable()) {
        problems.push_back({displayPath(subfolder), {}, "the folder cannot be read: permission denied"});
        return;
    }
    auto entries =
        folder.entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot, QDir::Name);
    std::ranges::stable_partition(entries, [](const QFileInfo& entry) { return !entry.isSymLink(); });
    for (const QFileInfo& entry : std::as_const(entries)) {
        const std::string path = subfolder + entry.fileName().toStdString();
        if (entry.isDir() && !isToolFolder(entry.fileName().toStdString())) {
            const QString inner =
                entry.isSymLink() ? entry.canonicalFilePath() : QDir(canonical).filePath(entry.fileName());
            list(path + '/', inner, progress, problems, visited);
        } else if (entry.isFile() || !entry.exists()) { // A broken link is reported when read; a pipe would block.
            m_paths.push_back(path);
        }
    }
}

Result<std::string> FolderTree::read(const std::string& path) const
{
    return readTextFile(fullPath(path), displayPath(path));
}

Result<std::string> FolderTree::peek(const std::string& path) const
{
    return readBytes(fullPath(path), displayPath(path), peekBytes).map(decodeText);
}

} // namespace sweepscope
