#include "core/lint/rule.h"
#include "core/recipes/labels/misfit.h"
#include "core/support/text.h"

namespace sweepscope {
namespace {

/// Each of these rules reports the misfits of some subjects.
template <Subject... subjects>
void checkLabels(Inspection& inspection)
{
    for (const Arm& arm : inspection.block().arms) {
        for (Misfit& misfit : misfitsOf(arm, inspection.block(), {subjects...})) {
            inspection.report(misfit.severity, misfit.recipe ? RecipeList{misfit.recipe} : RecipeList(),
                              misfit.recipe ? misfit.text : capitalised(misfit.text), std::move(misfit.locations));
        }
    }
}

void checkCheckpoints(Inspection& inspection)
{
    checkLabels<Subject::Checkpoint, Subject::RequestedModel, Subject::ModelPrefix, Subject::ModelSize>(inspection);
    inspection.requireWorkersToAgree(&Worker::checkpoint, "the checkpoint", Severity::Error);
}

constexpr std::string_view labelSeverity = "error; warning if only a name says so; note if a label is left out";

} // namespace

extern const Rule seqLenMismatch{
    .id = "seq-len-mismatch",
    .severity = labelSeverity,
    .catches = "The client's `isl`, `osl` or range ratio is not what its block or its name says",
    .why = "The client sends its own lengths, and the points are filed under the label's.",
    .fix = "Correct the lengths, or the label.",
    .details = "In a name, `8k` may be 8000 or 8192. Under a master config, the range ratio is the workflow's 0.8. "
               "Lengths that a launcher rewrites with `sed` are not checked.",
    .setsPointsApart = true,
    .check = checkLabels<Subject::Isl, Subject::Osl, Subject::RangeRatio>,
};

extern const Rule topologyMismatch{
    .id = "topology-mismatch",
    .severity = labelSeverity,
    .catches = "`num-worker`, `tp`, `pp`, `ep`, `dp-attn`, `dcp-size` or `pcp-size` contradicts the recipe or script",
    .why = "Results carry the labels, so these points describe a deployment that did not run.",
    .fix = "Correct the label, or the recipe.",
    .details = "A data-parallel vLLM worker may be labelled `tp: N`, `tp: 1` with `ep: N`, or as one worker for each "
               "rank. In vLLM `enable-expert-parallel` means ep = tp x dp, and in SGLang an all-to-all backend means "
               "ep = tp, whose tp includes `pcp-size`. Where a wrong label changes an agentic entry's GPU total, "
               "`gpu-count-mismatch` reports it instead.",
    .check = checkLabels<Subject::Topology, Subject::DecodeContext, Subject::PrefillContext>,
};

extern const Rule gpuCountMismatch{
    .id = "gpu-count-mismatch",
    .severity = "error",
    .catches = "The GPUs that results are divided by, or that a worker is given, are not those that run",
    .why = "Every figure per GPU is then wrong by that ratio.",
    .fix = "Correct the count, or the parallel sizes.",
    .details = "The count is a search-space entry's `num-worker` x `tp` x `pp` x `pcp-size`, its `gpus-per-worker`, a "
               "serving file's `gpus`, or Dynamo's `DEPLOYMENT_GPU_COUNT` and GPU limits. Data-parallel replicas "
               "count. Fixed-length runs on several nodes count their GPUs themselves, so their total is not checked.",
    .setsPointsApart = true,
    .check = checkLabels<Subject::Gpus, Subject::WorkerGpus, Subject::WorkerRanks>,
};

extern const Rule speculationMismatch{
    .id = "speculation-mismatch",
    .severity = labelSeverity,
    .catches = "The engine speculates though its label says not, or the reverse, or with another draft length",
    .why = "The points land on the curve of the other kind, which is much faster or slower.",
    .fix = "Correct the label, or run the recipe that was meant.",
    .details = "The labels are `spec-decoding`, `DECODE_MTP_SIZE`, a serving file's `spec`, and words such as `mtp`, "
               "`mtp3` and `stp` in names. The method is not compared, as `mtp` also labels EAGLE.",
    .setsPointsApart = true,
    .check = checkLabels<Subject::Speculation, Subject::DraftLength>,
};

extern const Rule checkpointMismatch{
    .id = "checkpoint-mismatch",
    .severity = labelSeverity,
    .catches = "The server loads another checkpoint than `model`, `model-prefix`, a size in a name, or the client says",
    .why = "The results are credited to weights that did not run.",
    .fix = "Name the same checkpoint in both.",
    .details = "A launcher's `MODEL_PATH` counts too. A local folder is judged by its name, and only if that starts as "
               "the model's does: `/models/DeepSeek-V4-Pro-NVFP4` is not `deepseek-ai/DeepSeek-V4-Pro`, and "
               "`/models/dsv4` cannot be judged. `load-format: dummy` loads none. The workers of one deployment must "
               "load the same.",
    .check = checkCheckpoints,
};

extern const Rule labelMismatch{
    .id = "label-mismatch",
    .severity = labelSeverity,
    .catches =
        "The precision, hardware, engine, dataset, KV offloading, concurrency or deployment is not what its label says",
    .why = "The points are filed with others that they do not compare with.",
    .fix = "Correct the label, or the recipe.",
    .details = "The precision is that in the checkpoint's name, `quantization` and `model.precision`. The hardware is "
               "the runner, `gpu_type` or a node selector. Offloading is SGLang's hierarchical cache, TensorRT-LLM's "
               "host cache, or a connector that offloads. `conc64` in the name of a script or its result labels the "
               "concurrency, and the URL in a Dynamo job its deployment.",
    .check = checkLabels<Subject::Precision, Subject::Hardware, Subject::Engine, Subject::Dataset, Subject::Offloading,
                         Subject::Concurrency, Subject::Deployment>,
};

} // namespace sweepscope
