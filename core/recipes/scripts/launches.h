#pragma once

#include "core/recipes/recipe.h"
#include "core/support/shell/trace.h"

#include <span>

namespace sweepscope {

/// What a script would start, in its order. Nothing here is measured yet.
struct Launches {
    struct Server {
        Engine engine = Engine::Other;
        /// Filed as the aggregated role.
        Written written;

        /// The role that its own flags give it.
        EngineRole role() const;
    };

    struct Call {
        Client client = Client::Unknown;
        Written written;
        std::size_t serversBefore = 0;
        /// It runs only if a condition holds that cannot be decided.
        bool isUncertain = false;
        bool isWarmUp = false;
    };

    std::vector<Server> servers;
    std::vector<Call> calls;
    std::vector<Location> patches;
    /// Those that it runs or sources, and so on.
    std::vector<TextFilePtr> scripts;

    /// `files` are those that a server may be given as its config, by name, besides those that the script writes.
    void note(const shell::Command& command, const shell::Sources& sources,
              const std::map<std::string, shell::Text>& files);

    /// The call whose result is kept, where there is one result: earlier ones warm up.
    std::optional<Call> lastCall() const;

    /// `started` are the ways in which one server may be started, of which only what they agree on is known.
    Recipe recipeOf(const TextFilePtr& file, std::span<const Server> started, const std::optional<Call>& call) const;
};

} // namespace sweepscope
