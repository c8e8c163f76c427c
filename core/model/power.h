#pragma once

#include "core/support/numbers.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sweepscope {

struct SourceFile;

/// When a run sent its measured requests.
struct RunWindow {
    /// In seconds since 1970, by UTC and by the clock on the client's wall. A result may give either or both.
    std::optional<Range> utc;
    std::optional<Range> local;
    /// It is counted back from the whole second at which the result was saved.
    bool isRough = false;
};

/// One GPU's means over a run.
struct GpuDraw {
    double watts = 0;
    /// In percent.
    std::optional<double> utilisation;
};

struct PowerSample {
    /// In seconds since 1970.
    double time = 0;
    /// NaN where the tool could not read it.
    double watts = 0;
    std::optional<double> utilisation;
};

/// What nvidia-smi, amd-smi or a telemetry exporter logged.
struct PowerLog {
    std::shared_ptr<const SourceFile> file;
    /// Its stamps have no zone.
    bool isLocal = false;
    /// Without that, all its samples are under one key, however many GPUs they are of.
    bool namesGpus = true;
    /// By UUID; or where the log has none, by its own path and the GPU's index.
    std::map<std::string, std::vector<PowerSample>> gpus = {};
};

} // namespace sweepscope
