#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

namespace sweepscope::test {
namespace {

std::string judged(const std::vector<std::string>& recipes)
{
    return findingsIn(linted(checkout(recipes)));
}

std::string aggregated(const std::string& flag)
{
    return "benchmark: {type: sa-bench}\nbackend: {type: vllm, vllm_config: {aggregated: {" + flag + "}}}\n";
}

} // namespace

TEST_CASE("a mixed chat template names every side, the odd one first", "[core]")
{
    const std::string off = recipe("use_chat_template: false");
    const LintReport report = linted(checkout({off, off, recipe("req_rate: inf\nuse_chat_template: true")}));
    REQUIRE(report.findings.size() == 1);
    const Finding& finding = report.findings.front();
    CHECK(finding.rule == "mixed-chat-template");
    CHECK(finding.severity == Severity::Error);
    CHECK(finding.sweep == "finch-sweep");
    CHECK_THAT(finding.message, holds("use_chat_template is true in c.yaml (concurrency 16, 32) but false in a.yaml, "
                                      "b.yaml (concurrency 1, 2, 4, 8)"));
    CHECK_THAT(finding.message, holds("to false in c.yaml; or set use_chat_template to true in a.yaml and b.yaml"));
    REQUIRE(finding.locations.size() == 3);
    CHECK(finding.locations[0].file->path() == recipePath("c.yaml"));
    CHECK(finding.locations[0].position == Position{4, 3});
    CHECK(finding.locations[1].value == "false");
}

TEST_CASE("an omitted chat template is on", "[core]")
{
    CHECK(judged({recipe(), recipe("use_chat_template: True"), recipe("use_chat_template: yes")}).empty());
    CHECK(judged({recipe(), recipe("use_chat_template: false")}) == "error mixed-chat-template");
}

TEST_CASE("another client's recipe has no sa-bench defaults", "[core]")
{
    CHECK(judged({recipe("use_chat_template: false"), replaced(recipe(), "sa-bench", "custom")}) ==
          "error mixed-workload");
}

TEST_CASE("recipes of different blocks may differ", "[core]")
{
    Files files = checkout({recipe(), recipe("use_chat_template: false")});
    files["configs/acme-master.yaml"] = master({"recipes/a.yaml"}) + R"(    - isl: 8192
      osl: 1024
      search-space: [{prefill: {additional-settings: [CONFIG_FILE=recipes/b.yaml, EVAL_CONFIG_FILE=recipes/a.yaml]}}]
)";
    const LintReport report = linted(files);
    CHECK(report.findings.empty());
    CHECK(report.unchecked.empty());
}

TEST_CASE("a mixed tokenizer is an error in the client and a warning in the engine", "[core]")
{
    CHECK(judged({recipe(), recipe("custom_tokenizer: finch")}) == "error mixed-tokenizer");
    CHECK(judged({recipe(), recipe("tokenizer_mode: finch", "", "tokenizer-mode: finch")}) == "error mixed-tokenizer");
    CHECK(judged({recipe(), recipe("", "", "tokenizer-mode: finch")}) == "warning mixed-tokenizer");
    CHECK(judged({recipe(), recipe("", "tokenizer-mode: finch")}) == "warning mixed-tokenizer");
}

TEST_CASE("spellings, defaults and roles of a tokenizer mode raise no alarm", "[core]")
{
    CHECK(judged({recipe(), recipe("tokenizer_mode: auto\ncustom_tokenizer: null"), recipe("custom_tokenizer: ''")})
              .empty());
    CHECK(judged({recipe("", "", "tokenizer-mode: finch"), recipe("", "", "tokenizer_mode: \"finch\""),
                  aggregated("tokenizer-mode: finch")})
              .empty());
}

TEST_CASE("a tokenizer mode that only some recipes repeat for prefill raises no alarm", "[core]")
{
    const std::string mode = "tokenizer-mode: finch";
    CHECK(judged({recipe("", mode, mode), recipe("", "", mode)}).empty());
}

TEST_CASE("NUMA binding on some recipes only is a warning", "[core]")
{
    CHECK(judged({recipe(), recipe("", "numa-bind: true")}) == "warning mixed-host-tuning");
    CHECK(judged({recipe(), recipe("", "numa-bind: false")}).empty());
    CHECK(judged({recipe("", "numa-bind: true"), aggregated("numa_bind: true")}).empty());
}

TEST_CASE("tuning is no finding", "[core]")
{
    CHECK(judged({recipe("concurrencies: 1x2", "max-num-seqs: 8", "skip-tokenizer-init: true"),
                  recipe("", "tensor-parallel-size: 4")})
              .empty());
}

TEST_CASE("a mixed load is an error, but a mixed rate alone a warning", "[core]")
{
    CHECK(judged({recipe(), recipe("random_range_ratio: 1.0")}) == "error mixed-workload, warning seq-len-mismatch");
    CHECK(judged({recipe(), recipe("dataset_name: sharegpt")}) == "error mixed-workload");
    CHECK(judged({recipe(), recipe("req_rate: 300")}) == "warning mixed-workload");
    CHECK(judged({recipe(), recipe("random_range_ratio: 0.80\nreq_rate: \"inf\""), recipe("req_rate: .inf")}).empty());
}

TEST_CASE("containers and Dynamo builds must agree, however they are spelled", "[core]")
{
    const auto with = [](const std::string& lines) { return lines + "\n" + recipe(); };
    CHECK(judged({recipe(), with("model: {container: 'acme/engine:v2.0'}")}) ==
          "error mixed-engine-version, error image-mismatch");
    CHECK(judged({with("dynamo: {wheel: 1.4.0}"), with("dynamo: {version: 1.3.0}")}) == "error mixed-engine-version");
    CHECK(judged({with("model: {container: alias}"), with("model: {container: 'docker.io#acme/engine:v1.2.3'}")})
              .empty());
    CHECK(judged({with("dynamo: {wheel: 1.4.0}"), with("dynamo: {version: 1.4.0}"), recipe(),
                  with("dynamo: {install: false}\nfrontend: {type: vllm}")})
              .empty());
    CHECK(judged({with("dynamo: {hash: abcdef1}"), with("dynamo: {hash: abcdef1234}")}).empty());
}

TEST_CASE("prefix caching counts for prefill, and the stream interval for decode", "[core]")
{
    const std::string off = "no-enable-prefix-caching: true";
    CHECK(judged({recipe(), recipe("", off)}) == "warning mixed-prefix-caching");
    CHECK(judged({recipe("", off, off), recipe("", "enable-prefix-caching: false"), aggregated(off)}).empty());
    CHECK(judged({recipe(), recipe("", "", "stream-interval: 50")}) == "note mixed-stream-interval");
    CHECK(judged({recipe("", "stream-interval: 50"), recipe("", "", "stream-interval: 1")}).empty());
}

TEST_CASE("KV-cache types and sample sizes are compared after their defaults", "[core]")
{
    CHECK(judged({recipe(), recipe("", "kv-cache-dtype: fp8", "kv-cache-dtype: fp8")}) == "warning mixed-precision");
    CHECK(judged({recipe("", "", "kv-cache-dtype: fp8")}) == "warning mixed-precision");
    CHECK(judged({recipe(), recipe("", "", "kv-cache-dtype: auto")}).empty());
    CHECK(judged({recipe(), recipe("num_warmup_mult: 1")}) == "note mixed-sample-size");
    CHECK(judged({recipe(), recipe("num_prompts_mult: 10\nnum_warmup_mult: 2")}).empty());
}

TEST_CASE("a script's points are compared with each other, but not with another script's", "[core]")
{
    CHECK(findingsIn(linted(singleNode(script("[ $CONC -gt 8 ] && T=--use-chat-template", "", "$T")))) ==
          "error mixed-chat-template");
    Files files = singleNode(script(), {"{tp: 4, conc-list: [4]}", "{tp: 4, conc-list: [4], spec-decoding: mtp}"});
    files[replaced(scriptPath, ".sh", "_mtp.sh")] = script("", "--spec-method mtp", "--use-chat-template");
    CHECK(findingsIn(linted(files)).empty());
}

} // namespace sweepscope::test
