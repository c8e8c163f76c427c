#include "core/sources/load_cache.h"

#include "core/readers/result_file.h"
#include "core/recipes/file_kinds.h"
#include "core/sources/archive.h"
#include "core/sources/decoding.h"
#include "core/sources/folder_tree.h"
#include "core/support/parallel.h"

#include <QDateTime>
#include <QFile>

namespace sweepscope {
namespace {

/// A server's log grows all through a run, and reading it whole each time would hold up every result.
bool onlyGrewByMoreOfTheSame(const LoadedFile& before, const std::string& path, const FileStamp& now)
{
    constexpr qint64 largeLog = 4 << 20;
    constexpr qint64 overlap = 1 << 16;
    const bool wasPassedOver =
        before.skippedFiles.size() == 1 && before.results.points.empty() && before.results.problems.empty();
    const bool grew = before.stamp.size >= largeLog && now.size > before.stamp.size && now.size <= largestFile;
    if (!wasPassedOver || !grew || isNamedAsJson(path) || isNamedAsArchive(path)) {
        return false;
    }
    // At an even offset, in case it is UTF-16.
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly) || !file.seek((before.stamp.size - overlap) / 2 * 2)) {
        return false;
    }
    Progress progress;
    const auto tail = std::make_shared<const SourceFile>(SourceFile{std::make_shared<DiskFile>(path), path, path});
    const FileResults results = readResults(tail, decodeText(file.readAll().toStdString()), progress);
    return results.points.empty() && !results.isOfAKnownFormat;
}

std::map<std::string, FileStamp> recipeStampsOf(const FileTree& tree)
{
    std::map<std::string, FileStamp> stamps;
    std::vector<std::pair<const std::string, FileStamp>*> entries;
    for (const std::string& file : tree.paths()) {
        if (isRecipeName(file)) {
            entries.push_back(&*stamps.emplace_hint(stamps.end(), file, FileStamp()));
        }
    }
    if (const auto [config, isNew] = stamps.emplace(configFileName, FileStamp()); isNew) {
        entries.push_back(&*config);
    }
    forEachIndex(entries.size(), 256,
                 [&](std::size_t i) { entries[i]->second = stampOf(tree.diskPath(entries[i]->first)); });
    return stamps;
}

} // namespace

LoadCache::Entry LoadCache::load(const OpenedSource& source, const std::string& path, const TableChoices& choices,
                                 Progress& progress)
{
    const std::string diskPath = source.tree->diskPath(path);
    if (diskPath.empty()) {
        return {std::make_shared<const LoadedFile>(loadFile(source, path, choices, progress))};
    }
    const std::pair key(source.tree->displayPath(path), source.isFolder);
    std::unique_lock lock(m_mutex);
    Versions versions = m_files[key];
    lock.unlock();

    if (const FileStamp stamp = stampOf(diskPath);
        versions.newest && onlyGrewByMoreOfTheSame(*versions.newest, diskPath, stamp)) {
        LoadedFile grown = *versions.newest;
        grown.stamp = stamp;
        versions.newest = std::make_shared<const LoadedFile>(std::move(grown));
    } else if (!versions.newest || versions.newest->stamp != stamp) {
        versions.newest = std::make_shared<const LoadedFile>(loadFile(source, path, choices, progress));
    }
    const LoadedFile& newest = *versions.newest;
    // The clock of a file server may be ahead of ours.
    const bool isFresh = std::abs(QDateTime::currentMSecsSinceEpoch() - newest.stamp.written) < m_patience.count();
    const bool isEmptyAndOfNoInterest = newest.results.problems.empty() && !versions.lastWithPoints;
    const bool isAwaited =
        newest.results.unfinished && isFresh && !isEmptyAndOfNoInterest && (source.isFolder || versions.lastWithPoints);
    if (!isAwaited || !newest.results.points.empty()) {
        versions.lastWithPoints = newest.results.points.empty() ? nullptr : versions.newest;
    }
    if (!progress.cancelled()) {
        lock.lock();
        m_files[key] = versions;
    }
    if (!isAwaited) {
        return {versions.newest};
    }
    LoadedFile shown = versions.lastWithPoints ? *versions.lastWithPoints : LoadedFile();
    if (shown.results.unfinished && !shown.results.problems.empty()) {
        shown.results.problems.pop_back();
    }
    return {std::make_shared<const LoadedFile>(std::move(shown)), true};
}

LoadCache::Lint LoadCache::lintOf(const std::string& path, const OpenedSource& source,
                                  const std::function<Lint()>& lint, const Progress& progress)
{
    if (!source.recipeTree || source.recipeRoot.empty()) {
        return lint();
    }
    std::map<std::string, FileStamp> stamps = recipeStampsOf(*source.recipeTree);
    std::unique_lock lock(m_mutex);
    if (const auto found = m_lints.find(path); found != m_lints.end()) {
        const Linted& before = found->second;
        if (before.stamps == stamps && !before.isDoubted) {
            return before.lint;
        }
    }
    lock.unlock();
    Lint fresh = lint();
    if (!progress.cancelled()) {
        lock.lock();
        m_lints[path] = {fresh, std::move(stamps)};
    }
    return fresh;
}

void LoadCache::doubtRecipes()
{
    const std::scoped_lock lock(m_mutex);
    for (auto& [path, linted] : m_lints) {
        linted.isDoubted = true;
    }
}

} // namespace sweepscope
