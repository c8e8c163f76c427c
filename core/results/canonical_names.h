#pragma once

#include <optional>
#include <string>
#include <string_view>

// One spelling for each thing that tools spell in several ways, so that equal things share a series.
// The aliases are those of the InferenceX dashboard (InferenceX-app, August 2026).
namespace sweepscope::canonical {

/// Matches lower-case words that are parted by spaces.
inline constexpr std::string_view partNumberPattern =
    R"(\b(g?[bh][1-3]00|h800|h20|a100|a800|a10g|l40s?|v100|mi[2-4]\d\dx|rtx ?\d{4}(?:pro| ?ti(?: ?super)?| ?super)?)\b)";

struct Device {
    std::optional<int> count;
    /// The part number if it is a known one, else the whole name in lower case.
    std::string hardware;
    /// The words after a known part number.
    std::string rest;
};

/// Takes "2x NVIDIA GeForce RTX 5090" or "H100 x 8" apart.
Device deviceIn(std::string_view text);

/// Whether this is all there is to the name of an inference engine.
bool isEngine(std::string_view name);

/// "20260131-235959" and "2026-01-31T23:59:59" are "2026-01-31"; empty for anything else.
std::string day(std::string_view stamp);
/// In UTC.
std::string dayOfUnixTime(std::optional<double> seconds);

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
