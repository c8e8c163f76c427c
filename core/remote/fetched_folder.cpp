#include "core/remote/fetched_folder.h"

#include "core/model/run_format.h"
#include "core/remote/activity.h"
#include "core/sources/folder_tree.h"
#include "core/sources/saving.h"
#include "core/sources/snapshot/source_index.h"
#include "core/sources/whole_write.h"
#include "core/support/digest.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QDir>
#include <QSaveFile>

#include <fmt/format.h>

namespace sweepscope::remote {
namespace {

/// One component of a path, on any file system, and different for different names.
std::string safeName(std::string_view name)
{
    constexpr std::size_t longest = 230;
    std::string safe(name);
    std::ranges::replace_if(
        safe, [](char c) { return !isLetter(c) && !isDigit(c) && !contains("._-+", {&c, 1}); }, '_');
    if (safe == name && safe.size() <= longest && !safe.starts_with('.')) {
        return safe;
    }
    return fmt::format("{}_{}", Digest::of(name), safe.substr(safe.size() - std::min(safe.size(), longest - 20)));
}

/// A manifest may have been edited.
bool liesWithin(const std::string& name)
{
    return !name.starts_with('/') && !isAmong("..", split(name, "/\\"));
}

bool holds(const std::string& path, const std::string& bytes)
{
    return readBytes(path, path, bytes.size() + 1) == bytes;
}

} // namespace

FetchedFolder::FetchedFolder(std::string folder, std::string url, bool replaces)
    : m_folder(std::move(folder)), m_url(std::move(url))
{
    const std::string path = fmt::format("{}/{}", m_folder, fetch_format::manifestFile);
    const auto earlier = readFetchManifest(readTextFile(path, path).value_or(""), path);
    if (earlier && !*earlier) {
        throw RemoteError(describe(earlier->error()));
    }
    if (earlier) {
        const FetchManifest& manifest = earlier->value();
        if (manifest.url != m_url && !replaces) {
            throw RemoteError(fmt::format("{} holds a fetch of {}; name another folder", m_folder, manifest.url));
        }
        std::ranges::copy_if(manifest.files, std::inserter(m_earlier, m_earlier.end()), liesWithin);
    }
}

std::string FetchedFolder::within(std::string_view subfolder, std::string_view name)
{
    return fmt::format("{}{}{}", subfolder, subfolder.empty() ? "" : "/", safeName(name));
}

std::string FetchedFolder::claim(std::string_view subfolder, std::string_view name)
{
    return *m_written.insert(within(subfolder, name)).first;
}

void FetchedFolder::save(const std::string& name, const std::string& bytes)
{
    if (const auto saved = saveFile(m_folder + "/" + name, bytes); !saved) {
        throw RemoteError(describe(saved.error()));
    }
}

/// So that a fetch that is killed leaves a folder that says so, and whose files the next one knows as its own.
void FetchedFolder::prepareToWrite(const std::string& name)
{
    if (!m_earlier.contains(name) && QFileInfo::exists(QString::fromStdString(m_folder + "/" + name))) {
        throw RemoteError(fmt::format(
            "{}/{}: no fetch wrote it, so it is not replaced; move it away, or name another folder", m_folder, name));
    }
    if (!QDir().mkpath(QFileInfo(QString::fromStdString(m_folder + "/" + name)).path())) {
        throw RemoteError(m_folder + ": this folder cannot be made");
    }
    m_hasChanged = true;
    m_earlier.insert(name);
    save(std::string(fetch_format::manifestFile),
         fetchManifestText({m_url, {}, {"The fetch has not finished."}, {m_earlier.begin(), m_earlier.end()}}));
}

void FetchedFolder::put(std::string_view subfolder, std::string_view name, const std::string& bytes)
{
    if (const std::string own = claim(subfolder, name); !holds(m_folder + "/" + own, bytes)) {
        prepareToWrite(own);
        save(own, bytes);
    }
}

void FetchedFolder::copy(std::string_view subfolder, std::string_view name, const std::string& file)
{
    const std::string own = claim(subfolder, name);
    const std::string path = m_folder + "/" + own;
    if (stampOf(path).size == stampOf(file).size && snapshot::sha256OfFile(path) == snapshot::sha256OfFile(file)) {
        return;
    }
    prepareToWrite(own);
    QFile from(QString::fromStdString(file));
    QSaveFile to(QString::fromStdString(path));
    bool isWhole = from.open(QIODevice::ReadOnly) && to.open(QIODevice::WriteOnly);
    while (isWhole && !from.atEnd()) {
        const std::string part = from.read(1 << 20).toStdString();
        isWhole = !part.empty() && writeWhole(to, part);
    }
    if (!isWhole || !to.commit()) {
        throw RemoteError(fmt::format("{}: {}", path, writeFailureOf(to)));
    }
}

bool FetchedFolder::finish(FetchManifest& manifest)
{
    for (const std::string& name : std::exchange(m_earlier, {})) {
        const QString path = QString::fromStdString(m_folder + "/" + name);
        // Logs that were asked for once stay, as they are of no point.
        if (name.starts_with(run_format::logFolder) && QFile::exists(path)) {
            m_written.insert(name);
        } else if (!m_written.contains(name)) {
            m_hasChanged = QFile::remove(path) || m_hasChanged;
        }
    }
    manifest.url = m_url;
    manifest.files.assign(m_written.begin(), m_written.end());
    const std::string name(fetch_format::manifestFile);
    if (const std::string text = fetchManifestText(manifest); !holds(m_folder + "/" + name, text)) {
        QDir().mkpath(QString::fromStdString(m_folder));
        save(name, text);
        m_hasChanged = true;
    }
    return m_hasChanged;
}

} // namespace sweepscope::remote
