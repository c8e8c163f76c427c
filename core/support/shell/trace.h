#pragma once

#include "core/support/shell/condition.h"
#include "core/support/shell/state.h"
#include "core/support/shell/syntax.h"

#include <set>

namespace sweepscope::shell {

/// A program that the script would start. It is valid only during the call that reports it.
struct Command {
    const Words& words;
    /// The variables and files as the program would find them.
    const State& state;
    /// It runs only if a condition holds that cannot be decided.
    bool uncertain = false;
};

struct Surroundings {
    /// The variables that the script is started with.
    std::map<std::string, Text> environment;
    /// Whether any other may be set too. If not, it is taken as unset.
    std::function<bool(const std::string& name)> mayBeInherited;
    /// The names of sourced files that are not followed, and whose variables `mayBeInherited` covers. Any other that
    /// cannot be opened may set anything.
    std::vector<std::string> knownLibraries;
    /// May be empty.
    FileTest exists;
    /// The script at a path that is named at this offset; null if there is none to follow. May be empty.
    std::function<const Statement*(const std::string& path, std::size_t offset)> open = {};
    /// Else they are unknown.
    bool hasNoArguments = false;
};

struct Effort {
    /// Roughly in statements.
    std::size_t steps = 0;
    /// False if the script is too long or too deeply recursive to follow to its end.
    bool finished = false;
};

/// By its ending.
bool isScriptName(std::string_view path);

/// The names that stand before one of `operators` anywhere in a script.
std::set<std::string> namesBefore(std::string_view script, std::initializer_list<std::string_view> operators);

/// Is told of a program, and says whether it would succeed.
using CommandHandler = std::function<Truth(const Command&)>;

/// Follows a script on paper and reports the programs that it would start; nothing is executed. Where a condition
/// cannot be decided both ways are followed, and what differs afterwards is unknown. A loop is followed round by round
/// while its words or its condition are known, and then once more with its variable unknown.
Effort trace(const Statement& script, const Sources& sources, const Surroundings& surroundings,
             const CommandHandler& onCommand);

} // namespace sweepscope::shell
