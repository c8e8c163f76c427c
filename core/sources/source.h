#pragma once

#include "core/base/file_tree.h"
#include "core/base/progress.h"

#include <memory>

namespace sweepscope {

/// Stands for the built-in demo wherever a path is taken.
inline constexpr std::string_view demoPath = ":/demo";

/// A path that the user named, ready to be read.
struct OpenedSource {
    /// Null if the path could not be opened.
    std::shared_ptr<const FileTree> tree;
    /// In a folder, files of other kinds are expected. A file that was named must be of a known kind.
    bool isFolder = false;
    std::vector<std::string> masterConfigs;
    /// Files that may be results.
    std::vector<std::string> candidates;
};

/// `path` is a file, a folder, "-" for standard input, or `demoPath`.
OpenedSource openSource(const std::string& path, const Progress& progress, std::vector<Problem>& problems);

} // namespace sweepscope
