#pragma once

#include "core/recipes/recipe.h"

namespace sweepscope {

/// Works out a recipe's measured settings, workers and own concurrencies from what it writes, with the defaults of its
/// client and engine. `image` stands in for a container that is an alias or is not named.
void measure(Recipe& recipe, const std::optional<Location>& image);

// The parts of measure().
void measureClient(Recipe& recipe);
void measureEngine(Recipe& recipe);
void measureWorkers(Recipe& recipe);

/// The first of `keys` that is written; else the first of them at its default, or unresolved.
std::optional<Location> firstWritten(const Written& written, const std::vector<std::string>& keys,
                                     std::string_view fallback);
/// Numbers lose their spelling: 0.80 is 0.8.
std::string plainValue(std::string_view text);
/// JSON and AIPerf's "key:value" lose their order and layout.
std::string plainParameters(const std::string& text);
/// Whether a flag or variable is switched on.
bool isOn(std::string_view text);

} // namespace sweepscope
