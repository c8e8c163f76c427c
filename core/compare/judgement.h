#pragma once

#include "core/compare/pair.h"

namespace sweepscope {

using PairList = std::vector<const Pair*>;

/// What a set of pairs shows as a whole.
struct Judgement {
    Verdict verdict = Verdict::WithinNoise;
    /// "Regressed: total throughput -28.4%, mean TTFT +39.4%." It may run to a few sentences.
    std::string summary;
};

/// Among many pairs some lie beyond noise by chance, so a change counts only if too many do, or by too much.
/// `pairs` is not empty, and is `share` of all that are being judged.
Judgement judge(const PairList& pairs, double share = 1);

/// "Within noise"
std::string headline(Verdict verdict);

} // namespace sweepscope
