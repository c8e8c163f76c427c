#pragma once

#include "core/remote/fetched_folder.h"
#include "core/remote/run_finder.h"

namespace sweepscope::remote {

/// Puts a run's evals into the folder, and returns a sentence for each that cannot be had.
std::vector<std::string> writeEvals(Github& github, const FoundRun& found, FetchedFolder& folder);

} // namespace sweepscope::remote
