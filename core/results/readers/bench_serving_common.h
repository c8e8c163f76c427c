#pragma once

#include "core/results/readers/record_fields.h"

// What the load generators of vLLM and SGLang share, as one descends from the other.
namespace sweepscope::bench_serving {

/// Load, request counts, throughput and latency.
void readMeasurements(RecordFields& fields);

/// Sets the checkpoint, as found in `field`, and the model that it names.
void setModel(Point& point, std::string_view checkpoint, std::string_view field);

} // namespace sweepscope::bench_serving
