#pragma once

#include "core/support/problem.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sweepscope {

/// Stands for the built-in demo wherever a path is taken. Its files are shown under `demoName`.
inline constexpr std::string_view demoPath = ":/demo";
inline constexpr std::string_view demoName = "demo";

/// Changes when a file on disk does.
struct FileStamp {
    std::int64_t size = 0;
    /// In milliseconds since 1970.
    std::int64_t written = 0;
    /// The same, but it also moves when a copy keeps the time of its original.
    std::int64_t touched = 0;

    bool operator==(const FileStamp&) const = default;
};

/// Files under one root, wherever they are kept. Paths are relative to the root and use '/'.
/// A tree does not change once made, and any thread may read it.
class FileTree {
public:
    virtual ~FileTree() = default;

    /// Every file, sorted.
    virtual const std::vector<std::string>& paths() const = 0;

    /// The whole file as UTF-8.
    virtual Result<std::string> read(const std::string& path) const = 0;

    /// The first few kilobytes as UTF-8: enough to pass over a large file of another kind.
    virtual Result<std::string> peek(const std::string& path) const { return read(path); }

    /// The path as the user would type it.
    virtual std::string displayPath(const std::string& path) const = 0;

    /// A path that is the same however the file was reached.
    virtual std::string fullPath(const std::string& path) const { return displayPath(path); }

    /// Where the file can be edited; empty if it is not on disk.
    virtual std::string diskPath(const std::string& /*path*/) const { return {}; }
};

class MemoryTree final : public FileTree {
public:
    explicit MemoryTree(std::map<std::string, std::string> files) : m_files(std::move(files))
    {
        for (const auto& [path, text] : m_files) {
            m_paths.push_back(path);
        }
    }

    const std::vector<std::string>& paths() const override { return m_paths; }
    std::string displayPath(const std::string& path) const override { return path; }

    Result<std::string> read(const std::string& path) const override
    {
        const auto found = m_files.find(path);
        if (found == m_files.end()) {
            return failure(Problem{path, {}, "no such file"});
        }
        return found->second;
    }

private:
    std::map<std::string, std::string> m_files;
    std::vector<std::string> m_paths;
};

} // namespace sweepscope
