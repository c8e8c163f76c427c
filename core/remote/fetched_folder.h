#pragma once

#include "core/readers/fetch_manifest.h"

#include <set>

namespace sweepscope::remote {

/// Brings a folder up to date with one fetch. Each file appears whole, and one that has not changed is left alone, so
/// that the folder can be open meanwhile. What fails is thrown.
class FetchedFolder {
public:
    /// Refuses a folder that holds a fetch of another URL, unless it `replaces` that.
    FetchedFolder(std::string folder, std::string url, bool replaces);

    /// `name` came from a server, and is made safe. `subfolder` is ours, and may be empty.
    void put(std::string_view subfolder, std::string_view name, const std::string& bytes);
    void copy(std::string_view subfolder, std::string_view name, const std::string& file);

    /// A subfolder within one of ours, for a name that came from a server.
    static std::string within(std::string_view subfolder, std::string_view name);

    /// Removes what only an earlier fetch wrote, and writes the manifest. Returns whether anything has changed.
    bool finish(FetchManifest& manifest);

private:
    std::string claim(std::string_view subfolder, std::string_view name);
    void prepareToWrite(const std::string& name);
    void save(const std::string& name, const std::string& bytes);

    std::string m_folder;
    std::string m_url;
    std::set<std::string> m_earlier;
    std::set<std::string> m_written;
    bool m_hasChanged = false;
};

} // namespace sweepscope::remote
