#pragma once

#include "core/review/sign_off/submission.h"

// Each check, under the file that has it. checklist.cpp gives them their numbers and claims.
namespace sweepscope::sign_off {

// discussion_checks.cpp
Evidence signerOwnsPaths(const Submission& submission);
Evidence upstreamRecipe(const Submission& submission);
Evidence reuseCommand(const Submission& submission);
Evidence formTicked(const Submission& submission);

// run_checks.cpp
Evidence sweepSucceeded(const Submission& submission);
Evidence failedJobs(const Submission& submission);
Evidence resultsOfHead(const Submission& submission);
Evidence curvesMeasured(const Submission& submission);

// eval_checks.cpp
/// Whether InferenceX runs an eval when it sweeps this curve.
bool isDueAnEval(const Submission& submission, const SweepBlock& curve);
Evidence curvesEvaluated(const Submission& submission);
Evidence evalsOnImage(const Submission& submission);
Evidence evalsMeetBar(const Submission& submission);
Evidence evalsReachChange(const Submission& submission);

// speculation_checks.cpp
Evidence templateWithSpeculation(const Submission& submission);
Evidence goldenAcceptanceLength(const Submission& submission);
Evidence draftAsShipped(const Submission& submission);

// recipe_checks.cpp
Evidence architectureIntact(const Submission& submission);
Evidence allReducePrecision(const Submission& submission);
Evidence noEnginePatch(const Submission& submission);
Evidence dynamoMetrics(const Submission& submission);
Evidence recipesResolve(const Submission& submission);
Evidence recipesAgree(const Submission& submission);
Evidence streamInterval(const Submission& submission);

// software_checks.cpp
Evidence upstreamImage(const Submission& submission);
Evidence openEngineFirst(const Submission& submission);
Evidence imagesExist(const Submission& submission);
Evidence versionsPinned(const Submission& submission);
Evidence dispatchAccepted(const Submission& submission);

// retirement_check.cpp
Evidence notRetired(const Submission& submission);

// changelog_checks.cpp
Evidence appendOnlyKept(const Submission& submission);
Evidence changelogNamesChanges(const Submission& submission);

// front_checks.cpp
Evidence frontSizes(const Submission& submission);
Evidence removedPointsCovered(const Submission& submission);
Evidence retunedPointsHold(const Submission& submission);

// human_checks.cpp
Evidence descriptionAgrees(const Submission& submission);
Evidence nvidiaOverview(const Submission& submission);
Evidence codeQuality(const Submission& submission);

} // namespace sweepscope::sign_off
