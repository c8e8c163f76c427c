#pragma once

#if SWEEPSCOPE_CATCH_MAJOR >= 3
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <limits>
#include <optional>
#include <string>

namespace sweepscope::test {

inline auto holds(const std::string& part)
{
#if SWEEPSCOPE_CATCH_MAJOR >= 3
    return Catch::Matchers::ContainsSubstring(part);
#else
    return Catch::Matchers::Contains(part);
#endif
}

inline auto about(double value)
{
#if SWEEPSCOPE_CATCH_MAJOR >= 3
    return Catch::Approx(value).epsilon(1e-9);
#else
    return Approx(value).epsilon(1e-9);
#endif
}

/// A missing number becomes one that equals nothing.
inline double orNan(std::optional<double> value)
{
    return value.value_or(std::numeric_limits<double>::quiet_NaN());
}

} // namespace sweepscope::test
