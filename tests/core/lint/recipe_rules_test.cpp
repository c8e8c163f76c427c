#include "core/render/text/lint_report.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

std::string draftingRecipe(int tokens, const std::string& acceptance = {})
{
    const std::string simulation =
        R"(, "rejection_sample_method": "synthetic", "synthetic_acceptance_length": )" + acceptance;
    return fmt::format(R"(speculative-config: '{{"method": "mtp", "num_speculative_tokens": {}{}}}')", tokens,
                       acceptance.empty() ? "" : simulation);
}

Files agentic(const std::string& text, const std::string& settings = {})
{
    Files files = speculating(labelled("tp: 1, additional-settings: [" + settings + "]", "tp: 1", text, true));
    files["golden_al_distribution/finch_mtp.yaml"] =
        "finch-9b: {thinking_on: {2: 2.20, 3: 2.50}, thinking_off: {3: 2.9}}";
    files["golden_al_distribution/finch_dspark.yaml"] = "finch-9b: {thinking_on: {2: 2.5}}";
    files["golden_al_distribution/wren_mtp.yaml"] = "wren: {thinking_on: {2: 2.5, 9: 2.5}}";
    return files;
}

} // namespace

TEST_CASE("speculation needs a chat template", "[core]")
{
    const std::string fires = "error spec-decode-without-chat-template";
    const std::string flag = R"(--speculative-config '{"method": "mtp"}')";
    CHECK(findingsIn(speculating(checkout({recipe("use_chat_template: false", "", draftingRecipe(3))}))) == fires);
    CHECK(findingsIn(speculating(checkout({recipe("", "", draftingRecipe(3))}))).empty());
    CHECK(findingsIn(checkout({recipe("use_chat_template: false")})).empty());
    CHECK(findingsIn(speculating(singleNode(script("", flag, "# --use-chat-template")))) == fires);
    CHECK(findingsIn(speculating(singleNode(script("", flag, "--dsv4")))).empty());
    CHECK(findingsIn(speculating(singleNode(script("", flag, "--backend openai-chat")))).empty());
    CHECK(findingsIn(speculating(singleNode(script("MORE=(--use-chat-template)", flag, "\"${MORE[@]}\"")))).empty());
}

TEST_CASE("agentic speculation must simulate the golden length for its drafts", "[core]")
{
    const std::string fires = "error acceptance-not-golden";
    CHECK(findingsIn(agentic(recipe("", "", draftingRecipe(2)))) == fires);
    CHECK(findingsIn(agentic(recipe("", "", draftingRecipe(2, "2.5")))) == fires);
    CHECK(findingsIn(agentic(recipe("", "", draftingRecipe(9, "2.5")))) == fires);
    CHECK(findingsIn(agentic(recipe("", "", replaced(draftingRecipe(3, "2.5"), "\"synthetic\"", "\"block\"")))) ==
          fires);
    CHECK(findingsIn(agentic(recipe("", "", draftingRecipe(3, "2.50")))).empty());
    CHECK(findingsIn(agentic(recipe("", "", draftingRecipe(3, "2.9")))).empty());
    CHECK(findingsIn(agentic(recipe())) == "error speculation-mismatch");
}

TEST_CASE("each knob for acceptance is read, and the arm's wins", "[core]")
{
    const auto trt = [](const std::string& accepted) {
        return "backend: {type: trtllm, decode_environment: {TLLM_SPEC_DECODE_FORCE_NUM_ACCEPTED_TOKENS: " + accepted +
               "}, trtllm_config: {decode: {speculative_config: {decoding_type: MTP, max_draft_len: 3}}}}";
    };
    CHECK(findingsIn(withFramework(agentic(trt("1.5")), "trt")).empty());
    CHECK(findingsIn(withFramework(agentic(trt("2.5")), "trt")) == "error acceptance-not-golden");
    CHECK(findingsIn(
              withFramework(
                  agentic("backend: {decode_environment: {SGLANG_SIMULATE_ACC_LEN: '2.2'}, sglang_config: {decode: "
                          "{speculative-algorithm: EAGLE, speculative-num-steps: 2}}}"),
                  "sglang"))
              .empty());
    const std::string injected = "SYNTHETIC_ACCEPTANCE=true, SYNTHETIC_ACCEPTANCE_LENGTH=";
    CHECK(findingsIn(agentic(recipe("", "", draftingRecipe(2)), injected + "2.2")).empty());
    CHECK(findingsIn(agentic(recipe("", "", draftingRecipe(2, "2.2")), injected + "2.5")) ==
          "error acceptance-not-golden");
}

TEST_CASE("without golden curves acceptance is not checked", "[core]")
{
    const LintReport report = linted(speculating(labelled("tp: 1", "tp: 1", recipe("", "", draftingRecipe(2)), true)));
    CHECK(report.findings.empty());
    CHECK_THAT(report.unchecked.at(0).reason, holds("golden_al_distribution"));
}

TEST_CASE("simulated routing is found in recipes and scripts, but not in comments", "[core]")
{
    const std::string name = "VLLM_MOE_ROUTING_SIMULATION_STRATEGY";
    CHECK(findingsIn(checkout({recipe() + "  decode_environment:\n    " + name + ": uniform_random\n"})) ==
          "error simulated-routing");
    CHECK(findingsIn(checkout({recipe() + "  decode_environment:\n    # " + name + ": uniform_random\n"})).empty());
    CHECK(findingsIn(singleNode(script("export " + name + "=uniform_random"))) == "error simulated-routing");
    CHECK(findingsIn(singleNode(script("export " + name + "=uniform_random; unset " + name))).empty());
}

TEST_CASE("an override of the model is found within arrays, unless it only lengthens the context", "[core]")
{
    const auto overriding = [](const std::string& json) {
        return findingsIn(singleNode(script("OPT=(--hf-overrides '" + json + "')", "\"${OPT[@]}\"")));
    };
    CHECK(overriding(R"({"text_config": {"index_topk_freq": 4}})") == "error architecture-override");
    CHECK(overriding(R"({"num_hidden_layers": 2})") == "warning architecture-override");
    CHECK(overriding(R"({"rope_scaling": {"factor": 4.0}, "max_position_embeddings": 9})").empty());
    CHECK(findingsIn(singleNode(script(R"(UNUSED=(--hf-overrides '{"index_topk_freq": 4}'))"))).empty());
}

TEST_CASE("a recipe's lengths must be its block's", "[core]")
{
    CHECK(findingsIn(checkout({recipe("isl: 8192\nosl: 1024")})) == "error seq-len-mismatch");
    CHECK(findingsIn(singleNode(script("", "", "--output-len 8"))) == "error seq-len-mismatch");
    CHECK(findingsIn(checkout({recipe("isl: 1024\nosl: 1024")})).empty());
}

TEST_CASE("a listed concurrency that never runs is an error, and an added one a warning", "[core]")
{
    CHECK(findingsIn(checkout({recipe("concurrencies: '1x3'")})) == "error concurrency-mismatch");
    CHECK(findingsIn(checkout({recipe("concurrencies: [1, 2, 3]")})) == "warning concurrency-mismatch");
    CHECK(findingsIn(checkout({recipe("concurrencies: 2x1")})).empty());
    CHECK(findingsIn(checkout({replaced(recipe("concurrencies: 9"), "sa-bench", "custom")})).empty());
    CHECK(findingsIn(singleNode(script("", "", "--max-concurrency 512"))) == "error concurrency-mismatch");
    CHECK(findingsIn(singleNode(script())).empty());
}

TEST_CASE("the context must hold a request, and for prefill only its input", "[core]")
{
    CHECK(findingsIn(checkout({recipe("", "", "max-model-len: 2047")})) == "error context-too-short");
    CHECK(findingsIn(checkout({recipe("", "context-length: 1023")})) == "error context-too-short");
    CHECK(findingsIn(checkout({recipe("", "max_seq_len: 1024", "max-model-len: 2048")})).empty());
    CHECK(findingsIn(singleNode(script("", "--max-model-len $((ISL + 20))"))) == "error context-too-short");
    CHECK(findingsIn(singleNode(script("", "--max-model-len $MAX_MODEL_LEN"))).empty());
    CHECK(findingsIn(Files{{"s.yaml", servingFile("workload: {isl: [1k, 8k], osl: 512}")}}) ==
          "error context-too-short");
}

TEST_CASE("serving arms may differ in anything, but must differ", "[core]")
{
    const auto arms = [](const std::string& first, const std::string& second) {
        return findingsIn(Files{{"s.yaml", servingFile("arms:\n  a: " + first + "\n  b: " + second + "\n")}});
    };
    CHECK(arms("{}", "{append: --max-model-len=4096}") == "error identical-arms");
    CHECK(arms(R"({append: "--x '{\"a\":1,\"b\":2}' --y"})", R"({append: "--y --x '{\"b\": 2, \"a\": 1}'"})") ==
          "error identical-arms");
    CHECK(arms("{}", "{append: --kv-cache-dtype fp8}").empty());
    CHECK(arms("{}", "{env: {FAST: '1'}}").empty());
    CHECK(arms("{}", "{dp-rank-roundrobin: 8}").empty());
}

TEST_CASE("arms need a server to start, and an endpoint's address is not printed", "[core]")
{
    const std::string remote = "name: remote\nconc: 4\nendpoint: {url: 'https://user:secret@host.example'}\n";
    const LintReport report = linted({{"s.yaml", remote + "arms: {a: {}}\n"}});
    CHECK(findingsIn(report) == "error arms-with-endpoint");
    CHECK_THAT(lintReport(report, {}, OutputFormat::Text) + lintReport(report, {}, OutputFormat::Json),
               !holds("secret"));
    CHECK(findingsIn(Files{{"s.yaml", remote}}).empty());
}

TEST_CASE("a scenario's dataset must be pinned in the lock", "[core]")
{
    const std::string folder = "benchmarks/single_node/serving/";
    const auto locked = [&folder](const std::string& revision, const std::string& more = {}) {
        return Files{{"configs/serving/s.yaml", servingFile("scenario: chat\n" + more)},
                     {folder + "scenarios/chat.yaml", "benchmark: {datasets: [{name: chat-v1, type: file}]}"},
                     {folder + "datasets/lock.yaml",
                      "chat-v1: {revision: " + revision + ", sha256: " + std::string(64, 'b') + "}"}};
    };
    const std::string commit(40, 'a');
    CHECK(findingsIn(locked("main")) == "warning unpinned-dataset");
    CHECK(findingsIn(locked(commit, "overrides: {dataset: chat-v2}")) == "warning unpinned-dataset");
    CHECK(findingsIn(locked(commit)).empty());
    CHECK(linted({{"s.yaml", servingFile("scenario: chat")}}).unchecked.at(0).what == "the dataset");
}

} // namespace sweepscope::test
