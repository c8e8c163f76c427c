#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace sweepscope::shell {

using Integer = std::optional<std::int64_t>;

Integer parseInteger(std::string_view text);

/// The value of $(( expression )). Nothing if it needs an unknown, overflows, or uses more than arithmetic,
/// comparisons, logic and ?:.
Integer calculate(std::string_view expression, const std::function<Integer(const std::string&)>& variable);

struct ArithmeticAssignment {
    std::string name;
    std::string expression;
};

/// For "n = 2", "n *= 2", "n++" or "--n": the variable, and what it becomes.
std::optional<ArithmeticAssignment> assignmentIn(std::string_view expression);

} // namespace sweepscope::shell
