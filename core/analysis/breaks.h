#pragma once

#include "core/analysis/pareto.h"

namespace sweepscope {

/// Marks each place where a front passes from one side of an error that is not waived to another.
void markBreaks(std::vector<Mark>& best);

/// The standing errors and warnings on results that single out this mark, the gravest first.
std::vector<const Finding*> doubtsAbout(const Mark& mark);

/// The ids of the rules that break the front before this mark.
std::vector<std::string> breakRules(const Mark& mark);

} // namespace sweepscope
