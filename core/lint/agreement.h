#pragma once

#include "core/model/finding.h"
#include "core/recipes/sweep.h"

namespace sweepscope {

/// A file or variant counts once, however many arms run it.
std::size_t weightOf(const RecipeList& recipes);
/// Whether it is outnumbered, or no side has a majority.
bool isOdd(const Recipe* recipe, const Difference& difference);

/// What a recipe has for the setting or key that `about` names. Nothing where that is not recorded: unknown is not
/// different.
std::optional<Effective> valueOf(const Recipe& recipe, const Difference& about);

/// Whether two such values mean the same.
bool areSame(const Difference& about, const std::string& left, const std::string& right);

/// `about` with its sides, for each curve of the block whose recipes disagree.
std::vector<Difference> findDifferences(const Block& block, const Difference& about);

/// The flags and variables of the block's clients that may shape their requests, and that no measured setting covers.
std::set<std::string> otherClientKeysOf(const Block& block);

/// "x is true in a.yaml (concurrency 1-64) but false in b.yaml (concurrency 128)."
std::string describe(const Difference& difference);

/// One way to end all the differences of a finding: the side of each that the others move to.
using Way = std::vector<std::pair<const Difference*, const Side*>>;

/// A way for each combination of values that some recipe has, the smallest change first.
std::vector<Way> waysToAgree(const std::vector<Difference>& differences);

/// "set x to true in b.yaml"
std::string describe(const Way& way);

} // namespace sweepscope
