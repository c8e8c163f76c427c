#pragma once

#include "core/publish/pr_report.h"
#include "core/review/reviewing.h"

namespace sweepscope {

/// "Fails: 2 new errors." and what it rests on.
Prose::Paragraph outcomeOf(const Review& review);

/// The report for the pull request. The review must outlive it. `more` are the options to give besides the request's.
Result<PrReport> reportOf(const Review& review, const ReviewRequest& request, ReportSubject subject,
                          const std::vector<std::string>& more = {});

/// For a terminal or a program: the outcome, findings and sign-off. The formats of `lint` hold the new findings.
std::string summaryOf(const Review& review, OutputFormat format);

/// The command that makes the review again, with each path cut to its name.
std::vector<std::string> commandOf(const Review& review, const ReviewRequest& request);

/// A row for each fact, with its state in colour.
Table signOffTable(const Review& review);

} // namespace sweepscope
