#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/render/text/prose.h"

namespace sweepscope {

// A comparison for a reader who has ten seconds.

/// "total throughput -28.4%, mean TTFT +39.4%", with the curves that it holds for if not for all. It is empty where
/// nothing changed.
std::string gistOf(const Comparison& comparison);

/// The verdict with its gist, or else with the sides.
std::string titleOf(const Comparison& comparison);

/// Up to three changes, the accuracy if it was compared, and how much was paired.
std::vector<Tile> tilesOf(const Comparison& comparison);

/// "Why:" and what is recorded differently in the pairs that changed; or "Differs:", where nothing did. It is empty
/// without pairs.
Prose::Paragraph whyOf(const Comparison& comparison);

/// The pairs that went furthest beyond noise, the losses first. It is empty for a single pair.
Table largestChangesTable(const Comparison& comparison, std::size_t most);

/// The losses by how far they went beyond noise, then the gains, and last what is within noise.
PairList gravestFirst(const Comparison& comparison);

/// Lower for the graver; highest for what is within noise.
int gravityOf(std::optional<Verdict> verdict);

} // namespace sweepscope
