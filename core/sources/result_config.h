#pragma once

#include "core/lint/config.h"

namespace sweepscope {

/// The .sweepscope.yaml for the results at `path`: in that folder or beside that file, or else the nearest above it
/// within its git repository.
std::optional<ResultConfig> resultConfigFor(const std::string& path, std::vector<Problem>& problems);

} // namespace sweepscope
