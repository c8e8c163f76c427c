#pragma once

#include "core/analysis/compare/noise.h"

namespace sweepscope {

enum class Verdict : std::uint8_t { Regressed, Improved, Mixed, WithinNoise, Inconclusive, NotComparable, Incomplete };

/// As in JSON: "within-noise".
std::string_view name(Verdict verdict);

/// One metric of a pair, each side's repeats pooled at their median.
struct Delta {
    Metric metric = Metric::Count;
    Verdict verdict = Verdict::WithinNoise;
    double base = 0;
    double candidate = 0;
    Noise noise;
    /// Of the change, where it was judged on repeats.
    std::optional<Range> interval = {};
    /// For a change that counts, the chance that noise alone moves it so far. 0 for a collapse or a threshold.
    double chance = 1;

    double ratio() const { return candidate / base; }
    double change() const { return ratio() - 1; }
    bool isWorse() const { return (candidate < base) == (info(metric).better == Better::Higher); }
    /// Throughput fell by a third, or TPOT rose by half, which noise was never seen to do. A threshold overrules it.
    bool isCollapse() const;
};

/// How the share of failed requests moved.
enum class Failures : std::uint8_t { Steady, Rose, RoseClearly, FellClearly };

/// One configuration on both sides.
struct Pair {
    /// The repeats that count, those that completed first.
    PointList base;
    PointList candidate;
    /// Its place among the comparison's curves.
    std::size_t curve = 0;

    /// In the order of the metric table. A pair in which a side failed has none.
    std::vector<Delta> deltas = {};
    /// By family, one more than the place of its lead among the deltas.
    std::array<std::uint8_t, static_cast<std::size_t>(Family::Acceptance) + 1> leads = {};
    Verdict verdict = Verdict::WithinNoise;
    Failures failures = Failures::Steady;
    /// Something speaks against any gain that its figures show.
    bool isGainDoubtful = false;
    /// Clauses that say what besides the deltas made the verdict.
    std::vector<std::string> reasons = {};

    /// Null if either side lacks the metric.
    const Delta* find(Metric metric) const;
    /// The delta that speaks for a family; null if it has none.
    const Delta* lead(Family family) const;
};

/// The families that a verdict rests on. The gaps between chunks, the watts and the acceptance length only explain.
inline constexpr std::array mainFamilies{Family::Throughput, Family::Tpot, Family::Ttft, Family::E2e};
inline constexpr std::array tailFamilies{Family::TpotTail, Family::TtftTail};
/// Both, in that order, and the energy that a token takes.
inline constexpr std::array judgedFamilies{Family::Throughput, Family::Tpot,     Family::Ttft,  Family::E2e,
                                           Family::TpotTail,   Family::TtftTail, Family::Energy};

/// Gives each pair its deltas and verdict. A pair that is already not comparable stays so.
void judgePairs(std::vector<Pair>& pairs, const NoiseModel& noise);

} // namespace sweepscope
