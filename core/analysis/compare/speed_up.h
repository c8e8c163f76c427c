#pragma once

#include "core/model/point.h"
#include "core/model/steering.h"

namespace sweepscope {

/// What the repeats of a local run say of an arm's output throughput over its base's.
struct SpeedUpTest {
    enum class Verdict : std::uint8_t { Faster, Slower, Same, Unclear };

    /// An interval that lies within this share of 1 is no difference worth more repeats.
    static constexpr double sameWithin = 0.03;

    Verdict verdict = Verdict::Unclear;
    Range interval;
    /// Of each arm, that it rests on.
    int repeats = 0;
    /// How many each arm needs for the next look, if the verdict is unclear and the plan allows one.
    std::optional<int> wanted = {};

    /// Looks after `least` repeats, twice that and so on up to `most`, and stops at the first clear verdict. The chance
    /// of a false alarm, 5% in all, is shared out among the looks and the comparisons. Nothing without two repeats a
    /// side.
    static std::optional<SpeedUpTest> of(const PointList& base, const PointList& arm, const Repeating& repeating);
};

std::string_view name(SpeedUpTest::Verdict verdict);

} // namespace sweepscope
