#pragma once

#include "core/recipes/sweep.h"

namespace sweepscope {

/// Adds the repeats of one key of `map`, and all those within its value.
void collectRepeatedKeys(const TextFilePtr& file, const yaml::Node& map, std::string_view key,
                         std::vector<RepeatedKey>& repeats);
/// Adds those of every key.
void collectRepeatedKeys(const TextFilePtr& file, const yaml::Node& node, std::vector<RepeatedKey>& repeats);

} // namespace sweepscope
