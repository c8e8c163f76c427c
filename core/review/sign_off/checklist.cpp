// The numbers are those by which InferenceX verifies a sign-off, in .github/codeowner-signoff-verify-prompt.md.

#include "core/review/sign_off/checklist.h"

#include "core/review/sign_off/checks.h"

namespace sweepscope {
namespace sign_off {
namespace {

/// `WithEvals` is InferenceX, and any other repository whose results or baseline have an eval.
enum class Reach : std::uint8_t { Anywhere, WithEvals, InInferencex };

struct Row {
    SignOffFact fact;
    Reach reach = Reach::InInferencex;
    Evidence (*check)(const Submission&) = nullptr;
};

std::vector<Row> checklist()
{
    using enum SignOffFact::Kind;
    using enum SignOffFact::Weight;
    using enum Reach;
    return {
        {{"signer-owns-paths", "0", "The signer owns the changed paths", Mechanical, Required},
         InInferencex,
         signerOwnsPaths},
        {{"sweep-succeeded", "1", "Benchmark and eval jobs succeeded on a commit of the change", Mechanical, Required},
         InInferencex,
         sweepSucceeded},
        {{"failed-jobs", "1", "No job failed", Mechanical, Required}, Anywhere, failedJobs},
        {{"results-of-head", "1", "The results are of the head's recipes", Mechanical, Required},
         Anywhere,
         resultsOfHead},
        {{"curves-measured", "1", "Each changed curve has results", Mechanical, Gating}, Anywhere, curvesMeasured},
        {{"curves-evaluated", "2", "Each changed curve has an eval", Mechanical, Gating}, WithEvals, curvesEvaluated},
        {{"evals-on-image", "2", "The evals ran on the head's images", Mechanical, Required},
         InInferencex,
         evalsOnImage},
        {{"evals-meet-bar", "2", "No eval is weaker than its siblings, the baseline or its floor", Mechanical,
          Required},
         WithEvals,
         evalsMeetBar},
        {{"evals-reach-change", "2", "The evals reach the changed code", Human, Required},
         InInferencex,
         evalsReachChange},
        {{"upstream-recipe", "3", "A merged vLLM recipe or SGLang cookbook page is linked, and agrees", Partial,
          Required},
         InInferencex,
         upstreamRecipe},
        {{"reuse-command", "4", "Someone with write access has named the run to publish", Mechanical, Advisory},
         InInferencex,
         reuseCommand},
        {{"form-ticked", "5", "The form is current and ticked", Partial, Required}, InInferencex, formTicked},
        {{"upstream-image", "6", "vLLM and SGLang images are the engines' own", Mechanical, Required},
         InInferencex,
         upstreamImage},
        {{"open-engine-first", "6", "Another engine follows vLLM or SGLang on its model and hardware", Mechanical,
          Required},
         InInferencex,
         openEngineFirst},
        {{"not-retired", "7", "No model or scenario is retired", Partial, Required}, InInferencex, notRetired},
        {{"architecture-intact", "8", "None of the model's computation is removed", Partial, Required},
         InInferencex,
         architectureIntact},
        {{"all-reduce-precision", "8", "A new model's all-reduce is not quantised", Mechanical, Required},
         InInferencex,
         allReducePrecision},
        {{"template-with-speculation", "9", "Speculation is measured with the chat template", Mechanical, Required},
         Anywhere,
         templateWithSpeculation},
        {{"no-engine-patch", "10", "The engine is not patched without a waiver", Partial, Required},
         InInferencex,
         noEnginePatch},
        {{"golden-acceptance", "11", "Agentic speculation simulates the golden acceptance length", Mechanical,
          Required},
         Anywhere,
         goldenAcceptanceLength},
        {{"append-only", "12", "An append-only change leaves every old point as it was", Mechanical, Required},
         InInferencex,
         appendOnlyKept},
        {{"draft-as-shipped", "13", "The draft model is served as it ships", Partial, Required},
         InInferencex,
         draftAsShipped},
        {{"front-sizes", "14", "Each front of throughput against latency has at least 5 points", Mechanical, Advisory},
         Anywhere,
         frontSizes},
        {{"description-agrees", "15", "The description agrees with the recipes and runs", Human, Advisory},
         InInferencex,
         descriptionAgrees},
        {{"nvidia-overview", "16", "NVIDIA's overview lists the model and engine", Human, Advisory},
         InInferencex,
         nvidiaOverview},
        {{"dynamo-metrics", "17", "Dynamo's metrics are published", Partial, Required}, InInferencex, dynamoMetrics},
        {{"recipes-resolve", "18a", "Each search-space entry has its recipe", Mechanical, Required},
         InInferencex,
         recipesResolve},
        {{"recipes-agree", "18b", "The recipes agree with the master config", Mechanical, Required},
         InInferencex,
         recipesAgree},
        {{"images-exist", "18c", "New images can be pulled", Partial, Required}, InInferencex, imagesExist},
        {{"versions-pinned", "18d", "Images and tools are pinned", Partial, Required}, InInferencex, versionsPinned},
        {{"dispatch-accepted", "18e", "Other repositories accept what is dispatched to them", Partial, Required},
         InInferencex,
         dispatchAccepted},
        {{"changelog-names-changes", "18f", "The changelog names each change of precision, checkpoint or speculation",
          Partial, Required},
         InInferencex,
         changelogNamesChanges},
        {{"removed-points-covered", "18g", "The head's front covers each removed point", Mechanical, Required},
         InInferencex,
         removedPointsCovered},
        {{"retuned-points-hold", "18h", "No retuned point is over 10% worse", Mechanical, Advisory},
         InInferencex,
         retunedPointsHold},
        {{"stream-interval", "18i", "Agentic runs stream at least every 60 tokens", Mechanical, Required},
         InInferencex,
         streamInterval},
        {{"code-quality", "form", "The code is no worse for the change", Human, Required}, InInferencex, codeQuality},
    };
}

Reach reachOf(const Submission& submission)
{
    if (submission.isInferencex()) {
        return Reach::InInferencex;
    }
    const Review& review = submission.review();
    return review.results.evals.empty() && review.baseline.evals.empty() ? Reach::Anywhere : Reach::WithEvals;
}

} // namespace
} // namespace sign_off

std::vector<SignOffFact> signOffOf(const Review& review)
{
    const sign_off::Submission submission(review);
    std::vector<SignOffFact> facts;
    for (auto& [fact, reach, check] : sign_off::checklist()) {
        if (reach <= sign_off::reachOf(submission)) {
            check(submission).settle(fact);
            fact.number = submission.isInferencex() ? fact.number : "";
            facts.push_back(std::move(fact));
        }
    }
    return facts;
}

} // namespace sweepscope
