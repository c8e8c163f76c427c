#pragma once

#include "core/analysis/compare/history.h"
#include "core/render/text/table.h"

namespace sweepscope {

/// Plain for a day without a step.
Tone toneOf(const HistoryDay& day, const History& history);

/// A row for each day.
Table historyTable(const History& history);

/// A row for each shift.
Table shiftsTable(const std::vector<SeriesShift>& shifts);
/// What is read off, and what counts as a step.
std::string historyMethod(const History& history);

std::string historyReport(const std::vector<History>& histories, const std::vector<Problem>& problems,
                          OutputFormat format);

} // namespace sweepscope
