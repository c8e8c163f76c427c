#pragma once

#include "core/analysis/dataset.h"

namespace sweepscope {

/// The .sweepscope.yaml, there or not, that holds for the results of an opened path. Empty unless they are on disk.
std::string configFileFor(const std::string& source);
/// The one that would hold a waiver of the finding.
std::string waiverFileFor(const Finding& finding, const Dataset& dataset);

/// Adds a waiver to that file as it is now, or makes the file.
Result<void> saveWaiver(const std::string& path, const Finding& finding, std::string_view reason);

Result<void> saveLabelPattern(const std::string& path, const LabelPattern& pattern);

} // namespace sweepscope
