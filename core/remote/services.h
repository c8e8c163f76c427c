#pragma once

#include "core/remote/address.h"

#include <chrono>

namespace sweepscope::remote {

/// Where the outside services are, and how they are used.
struct Services {
    enum class Caching : std::uint8_t { Usual, Refresh, Offline };

    /// Base URLs and the cache's folder. Where one is empty, the environment decides, and else a default.
    std::string githubApi;
    std::string inferencexApi;
    std::string cacheFolder;

    Caching caching = Caching::Usual;
    /// For a server that sends nothing.
    std::chrono::duration<double> timeout{30};

    std::string githubApiFor(const GithubAddress& address) const;
    std::string rowsApi() const;
    std::string cache() const;

    /// The token for that API, or nothing. A host that only a pasted URL names gets none from the environment.
    std::string tokenFor(const GithubAddress& address) const;
};

bool isLoopback(const std::string& url);

} // namespace sweepscope::remote
