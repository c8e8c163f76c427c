#pragma once

#include "core/model/topology.h"

#include <vector>

namespace sweepscope {

/// What the name of one of InferenceX's benchmark jobs says. GitHub may have cut off its end.
struct JobName {
    std::string model;
    std::string precision;
    std::string hardware;
    std::string framework;
    /// Empty where the name ends before it.
    std::string spec = {};
    std::string offload = {};
    std::optional<std::pair<int, int>> lengths = {};
    bool isAgentic = false;
    Topology topology = {};
    std::vector<int> concurrencies = {};
    /// It measures accuracy, and no speed.
    bool isEvalOnly = false;
    /// It measures accuracy, alone or after its benchmark.
    bool evaluates = false;
    /// One point that is tried before the sweep.
    bool isCanary = false;

    /// Nothing for the name of any other job.
    static std::optional<JobName> parse(std::string_view name);
};

} // namespace sweepscope
