#pragma once

#include "core/base/file_tree.h"
#include "core/base/progress.h"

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
    void list(const std::string& subfolder, const Progress& progress, std::vector<Problem>& problems,
              QSet<QString>& visited);

    /// Both end in a slash, unless empty.
    std::string m_prefix;
    std::string m_shownPrefix;
    std::vector<std::string> m_paths;
};

/// All that an open device holds, as UTF-8. `name` is for the Problem.
Result<std::string> readText(QIODevice& device, const std::string& name);
Result<std::string> readTextFile(const std::string& path, const std::string& name);

} // namespace sweepscope
