#pragma once

#include "core/json/writer.h"
#include "core/load/measurement.h"

namespace sweepscope {

/// Adds the keys of `vllm bench serve --save-detailed` to the open object, less those whose value is not known.
void writeVllmResult(const Measurement& measurement, json::Writer& writer);

} // namespace sweepscope
