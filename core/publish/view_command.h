#pragma once

#include "core/analysis/compare/history.h"
#include "core/curves/pareto.h"
#include "core/model/failure.h"
#include "core/sources/loader.h"

#include <functional>

namespace sweepscope {

/// What a command was, or would have to be, given to show a view.
struct ViewCall {
    enum class Command : std::uint8_t { Export, Front, Best, Compare, History, Lint };

    /// Its paths are all that is open; a side of the comparison that has no sources of its own has these.
    LoadRequest request;
    View view = {};
    Command command = Command::Export;
    std::vector<std::string> history = {};
    /// Further options, each with its value, that name no path.
    std::vector<std::string> more = {};

    /// Passes over empty values.
    void add(const std::string& option, const std::vector<std::string>& values);
    /// Not what is denied, which the report must not name.
    void add(const Statements& statements, ErrorText errorText);
};

using PathSpelling = std::function<std::string(const std::string&)>;

/// The command's words, with each path as `spell` gives it.
std::vector<std::string> wordsOf(const ViewCall& call, const PathSpelling& spell);

/// For a report: `export`, with each path cut to its name.
std::vector<std::string> exportCommand(const ViewCall& call);

} // namespace sweepscope
