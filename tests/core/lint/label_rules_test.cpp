#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

namespace sweepscope::test {
namespace {

std::string engineWith(const std::string& flags, const std::string& engine = "vllm")
{
    return "engine: " + engine + ", roles: {agg: {workers: 1, args: {" + flags + "}}}";
}

std::string findingsOfMaster(Files files, std::string_view from, std::string_view to)
{
    files[masterPath] = replaced(files[masterPath], from, to);
    return findingsIn(files);
}

std::string ofSglang(const std::string& flags, const std::string& labels, bool isAgentic = false)
{
    return findingsOfMaster(withVariants(engineWith(flags, "sglang"), {""}, labels, isAgentic), "vllm",
                            "dynamo-sglang");
}

const std::string drafting = "speculative-config: {method: mtp, num_speculative_tokens: 3}";

} // namespace

TEST_CASE("speculation and its draft length are held against label and name", "[core]")
{
    const std::string labelled = "spec-decoding: mtp, worker: {tp: 1}";
    CHECK(findingsIn(withVariants(engineWith(drafting), {""}, labelled)).empty());
    CHECK(findingsIn(withVariants(engineWith("spec-method: mtp"), {""}, labelled)).empty());
    CHECK(findingsIn(withVariants(engineWith(drafting), {""})) == "error speculation-mismatch");
    CHECK(findingsIn(withVariants({}, {""}, labelled)) == "error speculation-mismatch");
    CHECK(findingsOfMaster(withVariants({}, {""}), "finch-sweep", "finch-mtp") == "warning speculation-mismatch");
    CHECK(findingsOfMaster(withVariants(engineWith(drafting), {""}, labelled), "finch-sweep", "finch-mtp2") ==
          "warning speculation-mismatch");
    CHECK(findingsIn(withVariants({}, {"", engineWith(drafting)}, labelled, true)) == "note speculation-mismatch");
}

TEST_CASE("the checkpoint is held against the model, and the model against its prefix", "[core]")
{
    const auto withPath = [](const std::string& path) {
        return findingsIn(withVariants({}, {"model: {path: '" + path + "'}"}));
    };
    CHECK(withPath("hf:acme/finch-9b").empty());
    CHECK(withPath("a-nickname").empty());
    CHECK(withPath("/models/Finch-9B-FP8/").empty());
    CHECK(withPath("hf:acme/Finch-27B") == "error checkpoint-mismatch");
    CHECK(withPath("/models/Finch-9B-NVFP4") == "warning checkpoint-mismatch, warning label-mismatch");
    CHECK(findingsOfMaster(withVariants({}, {""}), "prefix: finch", "prefix: fnch9b").empty());
    CHECK(findingsOfMaster(withVariants({}, {""}), "prefix: finch", "prefix: finch2") == "error checkpoint-mismatch");
}

TEST_CASE("a launcher's checkpoint counts on any way to the job, and not once it is replaced", "[core]")
{
    Files files = singleNode(script());
    const std::string other = "export MODEL=/raid/Finch-9B-NVFP4\n";
    files["runners/launch_h200-a.sh"] = "if [ -d /raid ]; then " + other + "fi\nsrun bash job\n";
    CHECK(findingsIn(files) == "warning checkpoint-mismatch");
    files["runners/launch_h200-a.sh"] = other + "mkdir x\nexport MODEL=/raid/Finch-9B\nsrun bash job\n";
    CHECK(findingsIn(files).empty());
}

TEST_CASE("precision, hardware and engine are held against the recipe", "[core]")
{
    CHECK(findingsIn(withVariants({}, {"model: {precision: mxfp8}, resources: {gpu_type: H200}"})).empty());
    CHECK(findingsIn(withVariants({}, {"model: {precision: fp4}"})) == "warning label-mismatch");
    CHECK(findingsIn(withVariants({}, {"resources: {gpu_type: b200}"})) == "warning label-mismatch");
    CHECK(findingsIn(withVariants(engineWith("tp: 1", "sglang"), {""})) == "error label-mismatch");
    CHECK(findingsOfMaster(withVariants({}, {""}), "Finch-9B", "Finch-9B-NVFP4") == "error label-mismatch");
    CHECK(findingsOfMaster(withVariants({}, {""}), "finch-sweep", "finch-fp8-b200") == "warning label-mismatch");
}

TEST_CASE("offloading is held against its switch, and the entries of a scenario are one curve", "[core]")
{
    CHECK(ofSglang("enable-hierarchical-cache: true", "kv-offloading: dram, worker: {tp: 1}", true).empty());
    CHECK(ofSglang("hicache-ratio: 2", "kv-offloading: dram, worker: {tp: 1}", true) == "error label-mismatch");
    CHECK(ofSglang("enable-hierarchical-cache: true", "kv-offloading: none, worker: {tp: 1}", true) ==
          "error label-mismatch");
    CHECK(ofSglang("enable-hierarchical-cache: true", "worker: {tp: 1}", true) == "note label-mismatch");
    CHECK(findingsOfMaster(withVariants({}, {"", engineWith("kv-cache-dtype: fp8")}, {}, true),
                           "      - {conc-list: [16]",
                           "    - search-space:\n      - {conc-list: [16]") == "warning mixed-precision");
    CHECK(findingsIn(withVariants(engineWith("hf-overrides: '{\"ple_offload_embedding\": true}'"), {""})).empty());
}

TEST_CASE("GPUs are counted with their replicas and context parallelism", "[core]")
{
    const auto served = [](const std::string& flags) {
        return findingsIn(Files{{"plan.yaml", "gpus: 4\nconc: [1]\nserve: " + flags}});
    };
    CHECK(served("vllm serve m -tp 2 -dp 2").empty());
    CHECK(served("vllm serve m -tp 2 -pcp 2").empty());
    CHECK(served("sglang serve --tp 4 --dp 4 --enable-dp-attention").empty());
    CHECK(served("sglang serve --tp 4 --dp 4") == "error gpu-count-mismatch");
    CHECK(served("an-unknown-engine --tp 8").empty());
    CHECK(findingsIn(singleNode(script({}, "--pipeline-parallel-size 2"))) == "error gpu-count-mismatch");
    CHECK(ofSglang("tp: 8", "worker: {tp: 8, gpus-per-worker: 4}") == "error gpu-count-mismatch");
    CHECK(ofSglang("tp: 8, attn-dp-size: 8", "worker: {tp: 8, dp-attn: true}").empty());
    CHECK(ofSglang("tp: 8, dcp-size: 2", "worker: {tp: 8, dcp-size: 4}") == "error topology-mismatch");
}

TEST_CASE("quantisation, random weights and the names of variants and serving files are held against what runs",
          "[core]")
{
    const auto withFlag = [](const std::string& flag) {
        return withVariants({}, {"roles: {agg: {args: {" + flag + "}}}"});
    };
    CHECK(findingsIn(withFlag("quantization: fp8")).empty());
    CHECK(findingsIn(withFlag("quantization: modelopt_fp4")) == "error label-mismatch");
    Files narrow = withFlag("quantization: fp8");
    narrow[masterPath] = replaced(narrow[masterPath], "precision: fp8", "precision: fp4");
    CHECK(findingsIn(narrow).empty());
    CHECK(findingsIn(withFlag("load-format: dummy")) == "error checkpoint-mismatch");

    Files named = speculating(withFlag("spec-method: mtp, spec-tokens: 2"));
    for (auto& [path, text] : named) {
        text = replaced(text, "override_0", "override_mtp3");
    }
    CHECK(findingsIn(named) == "warning speculation-mismatch");

    const auto serving = [](const std::string& name) {
        const std::string text = servingFile("workload: {isl: [2k], osl: [1k]}\n");
        return findingsIn(Files{{"configs/serving/a.yaml", replaced(text, "finch-serving", name)}});
    };
    CHECK(serving("finch-isl2k").empty());
    CHECK(serving("finch-isl8k-mtp") == "warning seq-len-mismatch, warning speculation-mismatch");
}

TEST_CASE("a relaxed acceptance must be that of the whole curve", "[core]")
{
    const std::string drafts = "roles: {agg: {args: {spec-method: mtp";
    CHECK(findingsIn(speculating(withVariants({}, {drafts + ", speculative-accept-threshold-single: 0.1}}}",
                                                   drafts + "}}}"}))) == "error simulated-acceptance");
}

TEST_CASE("a script in a folder that launchers no longer look in is missing", "[core]")
{
    Files files{{masterPath, masterOf({"{tp: 4, conc-list: [4]}"})},
                {"benchmarks/single_node/finch_fp8_h200.sh", script()}};
    CHECK(findingsIn(files).empty());
    files["benchmarks/single_node/fixed_seq_len/wren_fp8_h200.sh"] = script();
    CHECK(findingsIn(files) == "error missing-recipe");
}

TEST_CASE("a point has exactly one variant, and so has its eval", "[core]")
{
    CHECK(findingsOfMaster(withVariants({}, {"", ""}), "a.yaml:override_0", "a.yaml") == "error ambiguous-variant");
    const auto withEval = [](const std::string& selector) {
        return findingsIn(
            withVariants({}, {"", ""}, "worker: {tp: 1}, eval-srt-recipe: '" + recipePath("a.yaml") + selector + "'"));
    };
    CHECK(withEval(":override_1").empty());
    CHECK(withEval(":override_9") == "error missing-recipe");
    CHECK(withEval("") == "error ambiguous-variant");
}

TEST_CASE("acceptance is simulated for traces only, at a draft length that the curve has", "[core]")
{
    const std::string labels = "spec-decoding: mtp, worker: {tp: 1}";
    const std::string simulated =
        "speculative-config: {method: mtp, rejection_sample_method: synthetic, synthetic_acceptance_length: 2}";
    CHECK(findingsIn(withVariants(engineWith(simulated), {""}, labels)) == "error simulated-acceptance");
    Files files = withVariants(engineWith(drafting), {""}, labels, true);
    files["golden_al_distribution/finch_mtp.yaml"] = "finch-9b: {thinking_on: {1: 1.8, 3: 2.5}}";
    CHECK(findingsIn(files).empty());
    files["golden_al_distribution/finch_mtp.yaml"] = "finch-9b: {thinking_on: {1: 1.8}}";
    CHECK(findingsIn(files) == "error acceptance-not-golden");
    CHECK(findingsIn(withVariants(engineWith("enable-prefix-caching: false"), {""}, {}, true)) ==
          "error agentic-without-cache");
}

} // namespace sweepscope::test
