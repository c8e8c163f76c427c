#pragma once

#include "core/support/file_tree.h"
#include "core/support/progress.h"

#include <QSet>
#include <QString>

class QIODevice;

namespace sweepscope {

/// Files on disk, or among the program's resources.
class FolderTree final : public FileTree {
public:
    /// Every file under `folder`, whose name in messages is `shownAs`. Folders that cannot be listed are problems.
    FolderTree(const QString& folder, std::string shownAs, const Progress& progress, std::vector<Problem>& problems);
    /// One file alone.
    explicit FolderTree(const std::string& file);

    const std::vector<std::string>& paths() const override { return m_paths; }
    Result<std::string> read(const std::string& path) const override;
    Result<std::string> peek(const std::string& path) const override;
    std::string displayPath(const std::string& path) const override { return m_shownPrefix + path; }
    std::string fullPath(const std::string& path) const override { return m_prefix + path; }
    std::string diskPath(const std::string& path) const override
    {
        return m_prefix.starts_with(':') ? "" : fullPath(path);
    }

private:
    void list(const std::string& subfolder, const QString& canonical, const Progress& progress,
              std::vector<Problem>& problems, QSet<QString>& visited);

    /// Both end in a slash, unless empty.
    std::string m_prefix;
    std::string m_shownPrefix;
    std::vector<std::string> m_paths;
};

/// One file on disk, whatever path it is asked for.
class DiskFile final : public FileTree {
public:
    explicit DiskFile(std::string fullPath) : m_paths{std::move(fullPath)} {}

    const std::vector<std::string>& paths() const override { return m_paths; }
    Result<std::string> read(const std::string& /*path*/) const override;
    std::string displayPath(const std::string& /*path*/) const override { return m_paths.front(); }

private:
    std::vector<std::string> m_paths;
};

inline constexpr std::int64_t largestFile = std::int64_t{2} << 30;
inline constexpr std::string_view tooLargeMessage = "larger than the limit of 2 GB";
inline constexpr std::string_view outOfMemoryMessage = "reading it needs more memory than there is";

/// All zero for a file that is not there.
FileStamp stampOf(const std::string& path);

/// All that an open device holds. `name` is for the Problem.
Result<std::string> readBytes(QIODevice& device, const std::string& name);
/// A whole file.
Result<std::string> readBytes(const std::string& path, const std::string& name);
/// The first `most` bytes of a file, for which room is made at once.
Result<std::string> readBytes(const std::string& path, const std::string& name, std::size_t most);
/// As UTF-8.
Result<std::string> readTextFile(const std::string& path, const std::string& name);

/// Version control, editors and installed packages hold thousands of files, none of them the user's results.
/// Nor are the logs of a local run, whose points stand beside them.
bool isToolFolder(std::string_view name);

} // namespace sweepscope
