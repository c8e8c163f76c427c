#pragma once

#include "app/invocation.h"
#include "core/publish/pr_report.h"

// Where `export` and `review` put a report.
namespace sweepscope {

/// What would fail only after the work is done.
Outcome<void> checkReportPlaces(const ReportArguments& asked);

/// For a copy that has no files beside it.
ReportLinks linksAway(const ReportArguments& asked);

/// Into the folder, the document and the step summary, as far as each is asked for. Tells of a failure.
ExitStatus writeReport(const Result<PrReport>& made, const Invocation& invocation, Console console);

} // namespace sweepscope
