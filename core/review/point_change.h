#pragma once

#include "core/model/point.h"
#include "core/review/recipe_change.h"

#include <functional>

namespace sweepscope {

/// A point that a sweep asks for: one arm at one concurrency.
struct SweepPoint {
    SweepBlock curve;
    const Arm* arm = nullptr;
    int concurrency = 0;

    /// "TP8 at concurrency 64 of SWEEP, BLOCK"
    std::string name() const;
};

using SweepPoints = std::vector<SweepPoint>;

/// A point is the same while its series, workload, shape and load are, whichever sweep lists it.
struct PointChanges {
    SweepPoints added;
    /// Its image, a label or a setting is another.
    SweepPoints retuned;
    /// Its script was edited, with no effect on a setting that can be read; or only a script that it shares was.
    SweepPoints edited;
    SweepPoints kept;
    /// Of the recipes before the change.
    SweepPoints removed;
};

/// `changed` are the changed blocks of `after`.
PointChanges pointChanges(const LintReport& before, const LintReport& after, const std::vector<SweepBlock>& changed);

/// Whether one of them lies on the curve.
bool touches(const SweepPoints& points, const SweepBlock& curve);

/// A test of whether a result measures one of these points, whatever it is joined to.
std::function<bool(const Point&)> measuresOneOf(const SweepPoints& points);

} // namespace sweepscope
