#pragma once

#include "tests/support/fixtures.h"

// Invented accuracy scores and power logs, in the shapes that the real tools write.
namespace sweepscope::test {

/// A row of agg_eval_all.json for the deployment of aggregateRow, on all of GSM8K.
std::string evalRow(double score, const Members& changes = {});
/// The same as the API gives it, for the deployment of apiRow.
std::string apiEvalRow(double score, const std::string& date, const Members& changes = {});
/// lm-eval's file for the model of vllmResult, with a flexible score one point above the strict one.
std::string lmEvalResult(double score, const Members& changes = {});
/// What it prints of the same.
std::string lmEvalTable(double score, const std::string& limit = "None");

/// nvidia-smi's log of 2026-03-01 from 11:58:00 to 12:01:00, each second. A GPU of under 100 W is idle.
std::string nvidiaLog(const std::vector<double>& watts);
/// The run of vllmResult, which took the minute up to 12:00:00 on that day.
std::string timedResult(Members changes = {});

} // namespace sweepscope::test
