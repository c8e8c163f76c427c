#pragma once

#include "core/base/problem.h"
#include "core/recipes/recipe.h"

namespace sweepscope {

/// One entry of a search space: a deployment and the concurrencies that it is measured at.
struct Arm {
    std::vector<int> concurrencies;
    /// Several where the arm selects several variants of a file; none where its recipe could not be resolved.
    std::vector<Recipe> recipes;
};

/// One curve. Recipes are compared within a block, never across blocks.
struct Block {
    /// "1k/1k", or the scenario.
    std::string name;
    std::vector<Arm> arms;
};

/// One top-level key of a master config.
struct Sweep {
    std::string name;
    std::vector<Block> blocks;
};

/// Something that is neither clean nor missing.
struct Unchecked {
    std::string sweep;
    std::string what;
    std::string reason;

    bool operator==(const Unchecked&) const = default;
};

struct RecipeTree {
    std::vector<Sweep> sweeps;
    std::vector<Unchecked> unchecked;
    std::vector<Problem> problems;
};

} // namespace sweepscope
