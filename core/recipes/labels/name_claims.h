#pragma once

#include "core/recipes/labels/claim.h"

#include <string_view>
#include <vector>

namespace sweepscope {

// What names say: "b200-fp4/8k1k/mtp3.yaml", "serving_wren_tp4_random_in2k_out500".

/// Of the parts of a path, the last that speaks of a subject counts. One that gives it two values, as "tp4_vs_tp8"
/// does, claims nothing. The claims weigh as warnings, and are placed at `at`.
std::vector<Claim> claimsOfName(std::string_view name, const Location& at);

/// The same for the path of a file within its tree.
std::vector<Claim> claimsOfPath(const TextFilePtr& file);

// Each is empty unless the last part of the name has exactly one.

/// "fp4" for "nvidia/Wren-9B-NVFP4".
std::string precisionIn(std::string_view name);
/// "9b" for the same.
std::string modelSizeIn(std::string_view name);
/// "h200" for "cluster:h200-dgxc".
std::string hardwareIn(std::string_view name);
/// "trt" for "dynamo-trtllm".
std::string engineIn(std::string_view name);

} // namespace sweepscope
