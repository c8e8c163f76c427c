#include "core/lint/rule.h"

#include <algorithm>

namespace sweepscope {

// Each is defined under rules/: in the file of its name, in label_rules.cpp or in sign_off_rules.cpp.
extern const Rule mixedChatTemplate;
extern const Rule mixedTokenizer;
extern const Rule mixedWorkload;
extern const Rule mixedEngineVersion;
extern const Rule mixedHostTuning;
extern const Rule mixedPrefixCaching;
extern const Rule mixedPrecision;
extern const Rule specDecodeWithoutChatTemplate;
extern const Rule acceptanceNotGolden;
extern const Rule simulatedRouting;
extern const Rule architectureOverride;
extern const Rule seqLenMismatch;
extern const Rule concurrencyMismatch;
extern const Rule topologyMismatch;
extern const Rule gpuCountMismatch;
extern const Rule speculationMismatch;
extern const Rule checkpointMismatch;
extern const Rule labelMismatch;
extern const Rule simulatedAcceptance;
extern const Rule agenticWithoutCache;
extern const Rule ambiguousVariant;
extern const Rule tooFewPrompts;
extern const Rule imageMismatch;
extern const Rule missingRecipe;
extern const Rule duplicateKey;
extern const Rule duplicateArm;
extern const Rule contextTooShort;
extern const Rule unpinnedVersion;
extern const Rule mixedStreamInterval;
extern const Rule mixedSampleSize;
extern const Rule routerVersionMismatch;
extern const Rule identicalArms;
extern const Rule armsWithEndpoint;
extern const Rule unpinnedDataset;
extern const Rule mixedSetting;
extern const Rule imagePublisher;
extern const Rule reducedAllReduce;
extern const Rule draftPrecision;
extern const Rule enginePatch;
extern const Rule agenticStreamInterval;
extern const Rule randomPromptsWithCache;
extern const Rule appendOnly;
extern const Rule failedRequests;
extern const Rule lengthDrift;
extern const Rule mixedClient;
extern const Rule inconsistentMetrics;
extern const Rule queueBound;
extern const Rule flatScaling;
extern const Rule noisyRepeats;
extern const Rule rateNotReached;
extern const Rule cacheContamination;
extern const Rule dpImbalance;
extern const Rule fewSamples;
extern const Rule gpuCountUnknown;
extern const Rule unverifiedOutput;
extern const Rule clientBound;
// In accuracy.cpp.
extern const Rule accuracyRegression;
extern const Rule accuracyBelowFloor;
extern const Rule notEvaluated;
// In waivers.cpp.
extern const Rule staleWaiver;

std::span<const Rule* const> allRules()
{
    static constexpr std::array rules{
        &mixedChatTemplate,
        &mixedTokenizer,
        &mixedWorkload,
        &mixedEngineVersion,
        &mixedHostTuning,
        &mixedPrefixCaching,
        &mixedPrecision,
        &specDecodeWithoutChatTemplate,
        &acceptanceNotGolden,
        &simulatedRouting,
        &architectureOverride,
        &seqLenMismatch,
        &concurrencyMismatch,
        &topologyMismatch,
        &gpuCountMismatch,
        &speculationMismatch,
        &checkpointMismatch,
        &labelMismatch,
        &simulatedAcceptance,
        &agenticWithoutCache,
        &ambiguousVariant,
        &tooFewPrompts,
        &imageMismatch,
        &missingRecipe,
        &duplicateKey,
        &duplicateArm,
        &contextTooShort,
        &unpinnedVersion,
        &mixedStreamInterval,
        &mixedSampleSize,
        &routerVersionMismatch,
        &identicalArms,
        &armsWithEndpoint,
        &unpinnedDataset,
        &mixedSetting,
        &imagePublisher,
        &reducedAllReduce,
        &draftPrecision,
        &enginePatch,
        &agenticStreamInterval,
        &randomPromptsWithCache,
        &appendOnly,
        &failedRequests,
        &lengthDrift,
        &mixedClient,
        &inconsistentMetrics,
        &queueBound,
        &flatScaling,
        &noisyRepeats,
        &rateNotReached,
        &cacheContamination,
        &dpImbalance,
        &fewSamples,
        &gpuCountUnknown,
        &unverifiedOutput,
        &clientBound,
        &accuracyRegression,
        &accuracyBelowFloor,
        &notEvaluated,
        &staleWaiver,
    };
    return rules;
}

const Rule* ruleNamed(std::string_view id)
{
    const auto rules = allRules();
    const auto found = std::ranges::find(rules, id, &Rule::id);
    return found == rules.end() ? nullptr : *found;
}

} // namespace sweepscope
