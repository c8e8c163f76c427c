#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/compare/judgement.h"

#include <cmath>
#include <string>

namespace sweepscope {

/// What follows the headline. The first sentence has the grounds and all that was not compared; the next name the pairs
/// that are worse and the curves that changed. `judgement` is that of the pairs alone.
std::vector<std::string> summaryOf(const Comparison& comparison, const Judgement& judgement);

/// The family in which a pair went furthest beyond noise in one direction.
struct Excess {
    const Pair* pair = nullptr;
    /// Null where it is the requests or the run that failed.
    const Delta* delta = nullptr;
    double timesTheNoise = HUGE_VAL;
};

/// For the pairs that went that way, the furthest first. A mixed pair is among the regressed.
std::vector<Excess> excessesOf(const Comparison& comparison, Verdict direction);

/// With its model and workload only where those differ.
std::string curveNameIn(const Comparison& comparison, const ComparedCurve& curve);

/// "dsr1 8k/1k B200 sglang", short enough for a list within a sentence.
std::string briefName(const PanelKey& panel, std::string_view series);

/// The run's load, after its curve where there are several.
std::string nameIn(const Comparison& comparison, const ComparedCurve& curve, const Point& run);

} // namespace sweepscope
