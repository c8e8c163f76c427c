#pragma once

#include <string>
#include <string_view>

// One spelling for each thing that tools spell in several ways, so that equal things share a series.
// The aliases are those of the InferenceX dashboard (InferenceX-app, August 2026).
namespace sweepscope::canonical {

/// "cluster:mi355x-amds" is "mi355x".
std::string hardwareOfRunner(std::string_view runner);
std::string framework(std::string_view name);
std::string precision(std::string_view name);

/// InferenceX's short key for a model prefix.
std::string modelOfPrefix(std::string_view prefix);
/// For InferenceX rows that name only a checkpoint: the model, less its publisher and quantisation.
std::string modelOfCheckpoint(std::string_view checkpoint);
/// A hub id as it is, or the name at the end of a local path.
std::string modelOfPath(std::string_view path);

} // namespace sweepscope::canonical
