#pragma once

#include "core/recipes/sweep.h"

#include <span>

namespace sweepscope {

/// A label that is not what runs.
struct Misfit {
    Subject subject;
    /// Null where the arm is at odds with itself, whichever recipe runs.
    const Recipe* recipe = nullptr;
    /// "decode ep is labelled 1 but is 8"
    std::string text;
    std::vector<Location> locations;
    Severity severity = Severity::Error;
    /// The label is a factor of the arm's GPU count.
    bool countsGpus = false;
};

/// Holds each label that the arm has on these subjects against each of its recipes. What is not known contradicts
/// nothing.
std::vector<Misfit> misfitsOf(const Arm& arm, const Block& block, const std::vector<Subject>& subjects);

/// Gives the arms of one file the claims of a name that they share. Where any of them bears one out, the others are
/// taken for variations on it, and do not get it.
void shareClaims(const std::vector<Claim>& claims, std::span<Arm> arms);

} // namespace sweepscope
