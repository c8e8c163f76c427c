#pragma once

#include "core/curves/identity.h"

namespace sweepscope {

/// Each is one configuration: the repeats that count, those that completed first.
struct Match {
    PointList base;
    PointList candidate;
};

struct Unpaired {
    PointList runs;
    /// The other side has its identity, but several times, and nothing tells which is meant.
    bool isAmbiguous = false;
    /// Of the base: its whole curve is lacking, or it is on a front that the candidate's does not cover there.
    bool isMissed = false;
};

struct Pairing {
    std::vector<Match> matches;
    std::vector<Unpaired> onlyBase;
    std::vector<Unpaired> onlyCandidate;
};

/// The configurations of these points, in the order of their panels.
std::vector<PointList> configurationsOf(const PointList& points);

/// Pairs configurations of one identity. What one side does not record is passed over, if only one partner then fits.
Pairing pairUp(const PointList& base, const PointList& candidate, const IgnoredTraits& ignored);

/// Why nothing pairs.
struct Mismatch {
    std::string clause;
    /// The fields across which the sides could be paired.
    std::vector<std::string> ignorable = {};
};

Mismatch whyUnpaired(const PointList& base, const PointList& candidate, const IgnoredTraits& ignored);

} // namespace sweepscope
