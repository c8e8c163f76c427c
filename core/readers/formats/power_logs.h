#pragma once

#include "core/readers/file_reading.h"
#include "core/support/json/value.h"

namespace sweepscope {

/// Whether it is the heading under which nvidia-smi, amd-smi or srt-slurm logs a GPU's watts.
bool namesPowerDraw(std::string_view heading);

/// A line of AIPerf's `gpu_telemetry_export.jsonl`.
bool isTelemetrySample(const json::Value& record);
void addTelemetrySample(const json::Value& record, FileReading& reading);
/// The value of one of AIPerf's telemetry metrics, under whichever vendor's name it stands.
const json::Value& telemetryPower(const json::Value& metrics);
const json::Value& telemetryUtilisation(const json::Value& metrics);

} // namespace sweepscope
