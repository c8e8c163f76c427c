#pragma once

#include "core/analysis/compare/movement.h"

namespace sweepscope {

/// What a set of pairs shows as a whole.
struct Judgement {
    Verdict verdict = Verdict::WithinNoise;
    /// "total throughput -28.4%, mean TTFT +39.4%"
    std::string grounds;
};

/// Among many pairs some lie beyond noise by chance, so a change counts only if too many do, or by too much, or if
/// nearly all move one way. `pairs` is not empty, and is `share` of all that are being judged.
Judgement judge(const PairList& pairs, double share = 1);

/// How one family of metrics moved.
struct Change {
    Metric metric = Metric::Count;
    /// At the median of `pairs`.
    double share = 0;
    /// Regressed or improved; else within noise, and then it is of all pairs that have the metric.
    Verdict direction = Verdict::WithinNoise;
    std::size_t pairs = 0;
    std::size_t among = 0;
};

/// What `judge` names where its verdict is a change, the losses first; and then the main families that it does not.
std::vector<Change> changesAmong(const PairList& pairs, Verdict verdict);

/// "Within noise"
std::string headline(Verdict verdict);

/// "the rest is improved: median TPOT -12.0%", for a sentence that has another verdict.
std::string asTheRest(const Judgement& judgement);

/// "median TPOT +12.0%"
std::string describe(const Delta& delta);

} // namespace sweepscope
