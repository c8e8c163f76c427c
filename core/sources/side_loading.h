#pragma once

#include "core/analysis/dataset.h"
#include "core/sources/loader.h"

namespace sweepscope {

/// `recipes` with only the findings that concern the request's results. A checkout has findings on hundreds of other
/// sweeps, which a chart would warn of.
LintReport narrowedTo(const LoadRequest& request, const LintReport& recipes, Progress& progress);

/// Loads results, joined to the recipes of "DIR" or "DIR@REVISION" if that is not empty.
Dataset loadWithRecipes(LoadRequest request, const std::string& recipes, Progress& progress);

/// Reads one side by itself: its own sources, or else those of the request.
Dataset loadSide(LoadRequest request, const SideChoice& side, Progress& progress);

/// The view that the file at `path` keeps, if it is a snapshot.
std::optional<View> storedViewOf(const std::string& path);

} // namespace sweepscope
