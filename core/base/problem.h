#pragma once

#include <tl/expected.hpp>

#include <optional>
#include <string>

namespace sweepscope {

/// Input that could not be read.
struct Problem {
    std::string path;
    std::optional<int> line;
    std::string message;

    bool operator==(const Problem&) const = default;
};

/// "path:line: message"
inline std::string describe(const Problem& problem)
{
    const std::string line = problem.line ? ":" + std::to_string(*problem.line) : "";
    return problem.path + line + ": " + problem.message;
}

template <class T>
using Result = tl::expected<T, Problem>;

/// A value, or why there is none, for failures that belong to no file.
template <class T>
using Outcome = tl::expected<T, std::string>;

template <class Error>
auto failure(Error error)
{
    return tl::make_unexpected(std::move(error));
}

} // namespace sweepscope
