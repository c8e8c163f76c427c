#pragma once

#include "core/analysis/dataset.h"

namespace sweepscope {

/// The .sweepscope.yaml, there or not, that would hold a waiver of the finding. Empty unless its files are on disk.
std::string waiverFileFor(const Finding& finding, const Dataset& dataset);

/// Adds a waiver to that file as it is now, or makes the file.
Result<void> saveWaiver(const std::string& path, const Finding& finding, std::string_view reason);

} // namespace sweepscope
