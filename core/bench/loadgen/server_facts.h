#pragma once

#include "core/bench/loadgen/http.h"
#include "core/bench/loadgen/prometheus.h"

// What a server says of itself, outside any measurement. Each call blocks.
namespace sweepscope {

/// How the simulator names the owner of its model.
inline constexpr std::string_view simulatorOwner = "sweepscope-simulate";

/// Each is empty where the server does not tell.
struct ServerFacts {
    std::string framework;
    std::string version;
    std::vector<std::string> models;
    /// The most tokens in one request, input and output together.
    std::optional<int> context;
};

enum class Health : std::uint8_t { Ready, Loading };

/// Fails if nothing answers.
Outcome<Health> healthOf(const Endpoint& endpoint, const Progress& progress);

ServerFacts factsOf(const Endpoint& endpoint, const Progress& progress);

/// Empty where there are no metrics.
Scrape scrapeOf(const Endpoint& endpoint, std::string_view framework, const Progress& progress);

/// Whether the server says that it has emptied its prefix cache.
bool flushPrefixCache(const Endpoint& endpoint, std::string_view framework, const Progress& progress);

} // namespace sweepscope
