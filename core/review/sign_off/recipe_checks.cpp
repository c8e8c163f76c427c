#include "core/recipes/labels/name_claims.h"
#include "core/review/sign_off/checks.h"
#include "core/review/sign_off/rule_evidence.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

void addAllUnread(const Submission& submission, std::string_view keyEnd, Evidence& evidence)
{
    for (const SweepBlock& curve : submission.curves()) {
        addUnread(curve, keyEnd, evidence);
    }
}

std::string inCurves(const Submission& submission)
{
    return "In " + counted(submission.curves().size(), "curve");
}

bool bearsOnDynamoMetrics(std::string_view key)
{
    const std::string plain = replaced(lowercase(key), "_", "-");
    return plain.ends_with("publish-metrics") || plain.ends_with("publish-events-and-metrics") ||
           plain.ends_with("enable-iter-perf-stats");
}

void addMetricsSettings(const SweepBlock& curve, Evidence& evidence)
{
    std::map<std::string, const Location*> firstOfEach;
    for (const Recipe* recipe : curve.block->recipes()) {
        for (const auto& [key, at] : recipe->written.values) {
            if (bearsOnDynamoMetrics(key)) {
                firstOfEach.try_emplace(settingOf(at), &at);
            }
        }
    }
    for (const auto& [setting, at] : firstOfEach) {
        evidence.add(State::Open, fmt::format("{} has {} at {}", curve.name(), setting, lineOf(*at)));
    }
    if (firstOfEach.empty()) {
        evidence.add(State::Open, fmt::format("{} leaves it to the defaults of its Dynamo build", curve.name()));
    }
}

} // namespace

Evidence architectureIntact(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence =
        findingsOf(submission, {"architecture-override", "simulated-routing"}, failingFrom(Severity::Error));
    addAllUnread(submission, "hf-overrides", evidence);
    evidence.otherwise(State::Open, "No recipe overrides the model's configuration or simulates its routing. Edits of "
                                    "the model's files are not read");
    return evidence;
}

Evidence allReducePrecision(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    // Which of the models that are there already came before the rule is not in the checkout.
    bool hasOlderModel = false;
    Evidence evidence =
        findingsOf(submission, {"reduced-all-reduce"}, [&](const Finding& finding, const SweepBlock& curve) {
            const bool isNew = submission.isOfNewModel(*curve.sweep);
            hasOlderModel = hasOlderModel || !isNew;
            return isNew && !finding.waiver ? State::Fails : State::Open;
        });
    if (hasOlderModel) {
        evidence.add(State::Open, "a model that is older than the rule may keep it");
    }
    for (const SweepBlock& curve : submission.curves()) {
        // Only ROCm has the setting.
        if (hardwareIn(curve.sweep->runner).starts_with("mi")) {
            addUnread(curve, "QUICK_REDUCE_QUANTIZATION", evidence);
        }
    }
    evidence.otherwise(State::Holds, "No recipe under review quantises it");
    return evidence;
}

Evidence noEnginePatch(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence = findingsOf(submission, {"engine-patch"}, failingFrom(Severity::Warning));
    for (const SweepBlock& curve : submission.curves()) {
        if (curve.sweep->signOff.mayPatchEngine) {
            evidence.add(State::Open,
                         fmt::format("{} has a waiver in docs/waiver, which must cover its patch", curve.sweep->name));
        }
    }
    addAllUnread(submission, {}, evidence);
    evidence.otherwise(State::Open, "No recipe has a command that patches. Python that a script runs is not read");
    return evidence;
}

Evidence dynamoMetrics(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence;
    for (const SweepBlock& curve : submission.curves()) {
        if (contains(curve.sweep->framework, "dynamo") && engineIn(curve.sweep->framework) == "trt") {
            addMetricsSettings(curve, evidence);
        }
    }
    evidence.otherwise(State::Holds, "No curve under review runs TensorRT-LLM under Dynamo");
    return evidence;
}

Evidence recipesResolve(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence = findingsOf(submission, {"missing-recipe", "ambiguous-variant"}, failingFrom(Severity::Error));
    for (const SweepBlock& curve : submission.curves()) {
        if (std::ranges::any_of(curve.block->arms,
                                [](const Arm& arm) { return arm.recipes.empty() && !arm.missing; })) {
            evidence.add(State::NotChecked,
                         fmt::format("{} has a search-space entry whose recipe could not be followed", curve.name()));
        }
    }
    evidence.otherwise(State::Holds, inCurves(submission));
    return evidence;
}

Evidence recipesAgree(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    const auto weigh = [](const Finding& finding, const SweepBlock& curve) {
        return finding.severity == Severity::Note ? std::nullopt : failingFrom(Severity::Error)(finding, curve);
    };
    Evidence evidence = findingsOf(submission,
                                   {"topology-mismatch", "gpu-count-mismatch", "concurrency-mismatch",
                                    "seq-len-mismatch", "speculation-mismatch", "checkpoint-mismatch", "label-mismatch",
                                    "image-mismatch", "context-too-short"},
                                   weigh);
    for (const SweepBlock& curve : submission.curves()) {
        const auto isOfIt = [&curve](const Arm* arm) {
            return std::ranges::any_of(curve.block->arms, [arm](const Arm& own) { return &own == arm; });
        };
        for (const Unchecked& each : submission.head().unchecked) {
            if (std::ranges::any_of(each.arms, isOfIt)) {
                evidence.add(State::NotChecked, fmt::format("{} is not all read, as {}", curve.name(), each.reason));
            }
        }
    }
    evidence.otherwise(State::Holds, inCurves(submission));
    return evidence;
}

Evidence streamInterval(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    Evidence evidence = findingsOf(submission, {"agentic-stream-interval"}, failingFrom(Severity::Warning));
    std::size_t agentic = 0;
    for (const SweepBlock& curve : submission.curves()) {
        if (curve.block->isAgentic) {
            ++agentic;
            addUnread(curve, "stream-interval", evidence);
        }
    }
    evidence.otherwise(State::Holds,
                       agentic > 0 ? "In " + counted(agentic, "curve") : "No curve under review is agentic");
    return evidence;
}

} // namespace sweepscope::sign_off
