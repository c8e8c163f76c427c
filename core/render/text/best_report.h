#pragma once

#include "core/analysis/best.h"
#include "core/analysis/caveats.h"
#include "core/render/text/prose.h"

namespace sweepscope {

/// What was asked of `rankBest`, and its answer.
struct BestAnswer {
    std::vector<Limit> limits = {};
    std::optional<double> rate = {};
    std::vector<Ranking> rankings = {};
    std::vector<Caveat> caveats = {};

    static BestAnswer of(const Dataset& dataset, const PointList& points, std::vector<Limit> limits,
                         std::optional<double> rate);
    /// "Cheapest of 29 that meet the limits: B300 sglang FP4, TP4, concurrency 8, at $0.380 a million tokens."
    Prose::Paragraph sentenceOn(const Ranking& ranking) const;
    /// A row for each of the first `most` choices. The columns are the same for every ranking.
    Table tableOf(const Ranking& ranking, std::size_t most) const;
};

/// Each panel shows its first `most` choices.
std::string bestReport(const BestAnswer& answer, std::size_t most, const std::vector<Problem>& problems,
                       OutputFormat format);

} // namespace sweepscope
