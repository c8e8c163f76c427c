#pragma once

#include "core/remote/github.h"

namespace sweepscope::remote {

struct Download {
    Artifact artifact;
    /// In the cache. Empty if it has expired or failed.
    std::string file = {};
    bool isExpired = false;
    std::string error = {};
};

/// Brings each into the cache, a few at a time. A file gets there only whole, and with the digest that GitHub gave.
std::vector<Download> download(Github& github, const std::vector<Artifact>& artifacts);

} // namespace sweepscope::remote
