#pragma once

#include "tests/support/recipe_fixtures.h"

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace sweepscope::test {

class TempFolder {
public:
    explicit TempFolder(const Files& files = {})
    {
        for (const auto& [name, bytes] : files) {
            write(name, bytes);
        }
    }

    std::string path(const std::string& name = {}) const
    {
        return m_folder.path().toStdString() + (name.empty() ? "" : "/" + name);
    }

    void write(const std::string& name, const std::string& bytes) const
    {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        std::ofstream(path(name), std::ios::binary) << bytes;
    }

    std::string read(const std::string& name) const
    {
        std::ostringstream bytes;
        bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
        return bytes.str();
    }

private:
    QTemporaryDir m_folder;
};

} // namespace sweepscope::test
