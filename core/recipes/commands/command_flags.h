#pragma once

#include "core/recipes/recipe.h"

namespace sweepscope {

/// Where a program's name stands in a command, behind any wrapper such as mpirun, numactl or env.
struct ProgramCall {
    Engine engine = Engine::Other;
    std::size_t word = 0;
    Client client = Client::Unknown;
};

std::optional<ProgramCall> findServer(const shell::Words& command);
std::optional<ProgramCall> findClient(const shell::Words& command);

/// Whether a line of the text seems to start a client.
bool callsAClient(std::string_view text);

/// A client's flag, under the name that an srt-slurm recipe gives the same setting.
std::string clientKey(const std::string& flag);

/// Files the flags that follow the program under `section`, the last of a repeated flag winning, and the NAME=value
/// words before it under the section's "env".
void addFlags(const shell::Words& command, ProgramCall call, const std::string& section, const shell::Sources& sources,
              Written& written);

} // namespace sweepscope
