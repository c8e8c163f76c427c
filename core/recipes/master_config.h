#pragma once

#include "core/base/file_tree.h"
#include "core/base/progress.h"
#include "core/recipes/sweep.h"

namespace sweepscope {

/// Whether a path names a master config that is run.
bool isMasterConfig(std::string_view path);

/// The checkout that holds a master config, with its slash: what lies before configs/ or .github/configs/.
std::string checkoutOf(std::string_view masterPath);

/// Follows each of `masters` through its search spaces to its recipes.
RecipeTree resolveSweeps(const FileTree& tree, const std::vector<std::string>& masters, const Progress& progress);

} // namespace sweepscope
