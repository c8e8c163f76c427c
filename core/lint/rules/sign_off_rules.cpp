#include "core/lint/established_hardware.h"
#include "core/lint/rule.h"
#include "core/model/image_name.h"
#include "core/recipes/labels/name_claims.h"
#include "core/recipes/measure.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <functional>

namespace sweepscope {
namespace {

/// Calls `visit` with each flag and variable that any role of the block's recipes is known to write.
void forEachEngineKey(const Block& block,
                      const std::function<void(const Recipe&, std::string_view, const Location&)>& visit)
{
    for (const Recipe* recipe : block.recipes()) {
        for (const auto& [key, at] : recipe->written.values) {
            if (at.basis == Location::Basis::Written && !key.starts_with("benchmark.")) {
                visit(*recipe, std::string_view(key).substr(key.find('.') + 1), at);
            }
        }
    }
}

void checkImagePublisher(Inspection& inspection)
{
    const Sweep& sweep = inspection.sweep();
    if (!sweep.image || isImageFile(sweep.image->value) || !isEstablishedHardware(sweep.runner) ||
        !isOneOf(sweep.framework, {"vllm", "sglang"})) {
        return;
    }
    const std::string_view publisher = sweep.framework == "vllm" ? "vllm/" : "lmsysorg/";
    if (const std::string repository = ImageName::parse(sweep.image->value).repository;
        !repository.starts_with(publisher)) {
        inspection.report(Severity::Warning, {},
                          fmt::format("The image is from {}, not from {}", repository, publisher), {*sweep.image});
    }
}

void checkReducedAllReduce(Inspection& inspection)
{
    forEachEngineKey(inspection.block(), [&](const Recipe& recipe, std::string_view key, const Location& at) {
        if (key.ends_with("QUICK_REDUCE_QUANTIZATION") && !isOneOf(uppercase(at.value), {"", "0", "NONE"})) {
            inspection.report(Severity::Warning, {&recipe}, "all-reduce is quantised to " + at.value, {at});
        }
    });
    for (const Recipe* recipe :
         hardwareIn(inspection.sweep().runner).starts_with("mi") ? inspection.block().recipes() : RecipeList()) {
        for (const Worker& worker : recipe->engine == Engine::Sglang ? recipe->workers : std::vector<Worker>()) {
            const auto at =
                recipe->written.effective(keyOf(worker.role, "env.ROCM_QUICK_REDUCE_QUANTIZATION"), "the image's");
            if (at && at->isDefault() && !recipe->written.gaps.contains(name(worker.role))) {
                inspection.report(Severity::Note, {recipe}, "all-reduce is left to the image, which may quantise it",
                                  {*at});
            }
        }
    }
}

void checkDraftPrecision(Inspection& inspection)
{
    forEachEngineKey(inspection.block(), [&](const Recipe& recipe, std::string_view key, const Location& at) {
        if (!recipe.speculates()) {
            return;
        }
        if (key == "env.SGLANG_NVFP4_CKPT_FP8_NEXTN_MOE" && isOn(at.value)) {
            inspection.report(Severity::Warning, {&recipe}, "the draft's experts are requantised to FP8", {at});
        } else if (isOneOf(key, {"speculative-draft-model-quantization", "speculative-config.quantization"}) &&
                   at.value != "unquant") {
            inspection.report(Severity::Note, {&recipe},
                              fmt::format("the draft is loaded as {}, which may not be how it ships", at.value), {at});
        }
    });
}

void checkEnginePatch(Inspection& inspection)
{
    for (const Recipe* recipe :
         inspection.sweep().signOff.mayPatchEngine ? RecipeList() : inspection.block().recipes()) {
        if (!recipe->patches.empty()) {
            inspection.report(Severity::Warning, {recipe}, "installed code is patched or replaced", recipe->patches);
        } else if (const auto setup = recipe->written.find("setup-script")) {
            inspection.report(Severity::Note, {recipe}, setup->value + " runs first, and may alter the image",
                              {*setup});
        }
    }
}

void checkAgenticStreamInterval(Inspection& inspection)
{
    constexpr int longestInterval = 60;
    if (!inspection.block().isAgentic) {
        return;
    }
    forEachEngineKey(inspection.block(), [&](const Recipe& recipe, std::string_view key, const Location& at) {
        if (const auto interval = key == "stream-interval" ? countAt(at) : std::nullopt;
            interval && interval->value > longestInterval) {
            inspection.report(Severity::Warning, {&recipe}, fmt::format("the stream interval is {}", interval->value),
                              {at});
        }
    });
}

void checkRandomPromptsWithCache(Inspection& inspection)
{
    for (const Recipe* recipe : inspection.block().isl ? inspection.block().recipes() : RecipeList()) {
        const Effective* caching = recipe->known(Measured::PrefixCaching);
        const Effective* dataset = recipe->known(Measured::Dataset);
        if (caching != nullptr && caching->value == "on" && dataset != nullptr && dataset->value == "random") {
            inspection.report(Severity::Note, {recipe}, "prefix caching is on", {caching->at});
        }
    }
}

} // namespace

extern const Rule imagePublisher{
    .id = "image-publisher",
    .severity = "warning",
    .catches = "A `vllm` sweep's image is not from `vllm/`, or an `sglang` sweep's not from `lmsysorg/`",
    .why = "Nobody can reproduce the result from the engine's own release.",
    .fix = "Use the engine's own image, or waive this for a model that it does not run yet.",
    .details = "It holds on H100, H200, B200, B300, GB200, GB300, MI300X, MI325X and MI355X. Newer hardware is exempt.",
    .scope = Rule::Scope::Sweep,
    .isOfSignOff = true,
    .check = checkImagePublisher,
};

extern const Rule reducedAllReduce{
    .id = "reduced-all-reduce",
    .severity = "warning; note if it is left to the image",
    .catches = "A `*QUICK_REDUCE_QUANTIZATION` variable is neither 0 nor `NONE`",
    .why = "The GPUs then exchange activations at a lower precision than the label's.",
    .fix = "Set it to NONE, or waive this with the evidence that accuracy holds.",
    .details =
        "SGLang's ROCm images quantise by default, so there `ROCM_QUICK_REDUCE_QUANTIZATION=NONE` must be written.",
    .isOfSignOff = true,
    .check = checkReducedAllReduce,
};

extern const Rule draftPrecision{
    .id = "draft-precision",
    .severity = "warning; note for a quantisation flag",
    .catches = "The draft model is served at a lower precision than it ships in",
    .why = "The draft is then faster than the one whose acceptance was measured.",
    .fix = "Serve the draft as it ships.",
    .details = "`SGLANG_NVFP4_CKPT_FP8_NEXTN_MOE` must be off. A flag that names the draft's quantisation is only a "
               "note, as it may name the precision that the draft ships in.",
    .isOfSignOff = true,
    .check = checkDraftPrecision,
};

extern const Rule enginePatch{
    .id = "engine-patch",
    .severity = "warning; note for a `setup_script`",
    .catches = "A script patches the engine, and no file in `docs/waiver/` names its sweep",
    .why = "The image that the results name is not what ran.",
    .fix = "Use an image that has the change, or file a waiver.",
    .details = "It knows `patch`, `git apply`, `sed -i` on Python files, copies into `site-packages`, and `pip "
               "install` of an engine. It does not read Python that a script runs.",
    .isOfSignOff = true,
    .check = checkEnginePatch,
};

extern const Rule agenticStreamInterval{
    .id = "agentic-stream-interval",
    .severity = "warning",
    .catches = "An agentic run streams less often than every 60 tokens",
    .why = "Users would see tokens in bursts, and the gaps between them say little.",
    .fix = "Set the interval to 60 or less.",
    .details = "The interval of every role is checked: prefill, decode and aggregated.",
    .isOfSignOff = true,
    .check = checkAgenticStreamInterval,
};

extern const Rule randomPromptsWithCache{
    .id = "random-prompts-with-cache",
    .severity = "note",
    .catches = "Random prompts are sent with prefix caching on",
    .why = "Prompts that the warm-up or an earlier point has sent skip their prefill.",
    .fix = "Turn prefix caching off.",
    .details = "vLLM, SGLang and TensorRT-LLM cache unless told not to. This is a custom of InferenceX's reviewers "
               "rather than a written rule.",
    .isOfSignOff = true,
    .check = checkRandomPromptsWithCache,
};

} // namespace sweepscope
