#pragma once

#include "core/lint/linter.h"
#include "core/render/text/table.h"
#include "core/support/json/writer.h"

namespace sweepscope {

std::string lintReport(const LintReport& report, const std::vector<Problem>& problems, OutputFormat format);

/// How much was checked and what was found, in a sentence.
std::string summaryOf(const LintReport& report);

/// "Coverage of 120 points: 100 checked, 12 partly checked, 8 unchecked."
std::string coverageLine(const LintReport& report);

/// A line for each reason: a real tree has hundreds of entries, which the JSON lists in full.
std::vector<std::string> uncheckedLines(const LintReport& report);

/// The path of one of its locations from the repository's root; for a result, as it was opened.
std::string pathInRepository(const Finding& finding, std::size_t location);

void writeFindingMembers(const Finding& finding, json::Writer& writer);
void writeUnchecked(const std::vector<Unchecked>& all, json::Writer& writer);

/// "error: RULE in SWEEP, BLOCK"
std::string headingOf(const Finding& finding);

/// The bytes of its line that a location covers: the first, and one past the last.
std::pair<std::size_t, std::size_t> spanOf(const Location& location);

// The formats that have files of their own.
std::string lintText(const LintReport& report);
std::string lintMarkdown(const LintReport& report);
std::string githubAnnotations(const LintReport& report, const std::vector<Problem>& problems);
std::string sarifLog(const LintReport& report, const std::vector<Problem>& problems);

} // namespace sweepscope
