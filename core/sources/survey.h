#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sweepscope {

/// How the files under some paths stand, without reading them.
struct Survey {
    /// Changes when a file is written, added or removed.
    std::uint64_t digest = 0;
    /// Those that hold the files.
    std::vector<std::string> folders;
};

Survey surveyOf(const std::vector<std::string>& paths);

} // namespace sweepscope
