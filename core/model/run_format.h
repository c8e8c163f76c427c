#pragma once

#include "core/model/metric.h"

#include <array>

// What the writing and the reading of a run folder share. Every name here is part of the stored format.
namespace sweepscope::run_format {

inline constexpr int schema = 2;

inline constexpr std::string_view manifestFile = "sweepscope-run.json";
inline constexpr std::string_view pointFolder = "points";
inline constexpr std::string_view gateFolder = "gate";
/// Passed over when results are loaded, by this name alone: it may hold another client's copy of a point.
inline constexpr std::string_view logFolder = "sweepscope-logs";
/// Within that.
inline constexpr std::string_view planFile = "plan.yaml";
inline constexpr std::string_view jobsFile = "slurm-jobs.json";

inline constexpr std::string_view manifestFormat = "sweepscope-run";
inline constexpr std::string_view pointFormat = "sweepscope-point";
inline constexpr std::string_view gateFormat = "sweepscope-gate";

/// The figures of a point that vLLM's result has no key for. They stand under their own names in "figures".
inline constexpr std::array ownFigures{Metric::Isl,
                                       Metric::Osl,
                                       Metric::Gpus,
                                       Metric::MeanInputTokens,
                                       Metric::MeanOutputTokens,
                                       Metric::AcceptanceLength,
                                       Metric::AcceptanceRate,
                                       Metric::DraftDepth,
                                       Metric::CacheHitRate,
                                       Metric::ConcurrencyReached,
                                       Metric::ClientLag,
                                       Metric::ClientWait,
                                       Metric::ClientCpu};

} // namespace sweepscope::run_format
