#pragma once

#include "core/analysis/compare/movement.h"
#include "core/analysis/compare/pair.h"
#include "core/recipes/commands/launch.h"
#include "core/recipes/recipe.h"

namespace sweepscope {

/// Something in which the two sides of some pairs were set up differently.
struct SetupDifference {
    enum class Kind : std::uint8_t { Version, Setup, Launch, Recipe, Client };

    Kind kind = Kind::Setup;
    std::string name;
    /// Empty where that side does not give it.
    std::string base;
    std::string candidate;
    std::size_t pairs = 0;
};

std::string_view name(SetupDifference::Kind kind);

/// Those that both sides give come first, in the order of their kinds.
std::vector<SetupDifference> differencesOf(const PairList& pairs);
/// The same for two runs.
std::vector<SetupDifference> differencesOf(const Point& base, const Point& candidate);

} // namespace sweepscope
