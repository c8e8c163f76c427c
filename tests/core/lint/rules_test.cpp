#include "core/base/text.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace sweepscope::test {
namespace {

std::string findingsIn(const std::vector<std::string>& recipes)
{
    std::vector<std::string> found;
    for (const Finding& finding : lint(resolved(checkout(recipes))).findings) {
        found.push_back(std::string(name(finding.severity)) + " " + std::string(finding.rule));
    }
    return join(found, ", ");
}

std::string aggregated(const std::string& flag)
{
    return "benchmark: {type: sa-bench}\nbackend: {type: vllm, vllm_config: {aggregated: {" + flag + "}}}\n";
}

} // namespace

TEST_CASE("a mixed chat template names every side, the odd one first", "[core]")
{
    const std::string off = recipe("use_chat_template: false");
    const LintReport report = lint(resolved(checkout({off, off, recipe("isl: 1024\nuse_chat_template: true")})));
    REQUIRE(report.findings.size() == 1);
    const Finding& finding = report.findings.front();
    CHECK(finding.rule == "mixed-chat-template");
    CHECK(finding.severity == Severity::Error);
    CHECK(finding.sweep == "finch-sweep");
    CHECK_THAT(
        finding.message,
        holds("use_chat_template is true in c.yaml (concurrency 16-32) but false in a.yaml, b.yaml (concurrency 1-8)"));
    REQUIRE(finding.locations.size() == 3);
    CHECK(finding.locations[0].path == recipePath("c.yaml"));
    CHECK(finding.locations[0].position == yaml::Position{4, 3});
    CHECK(finding.locations[1].value == "false");
}

TEST_CASE("an omitted chat template is on", "[core]")
{
    CHECK(findingsIn({recipe(), recipe("use_chat_template: True"), recipe("use_chat_template: yes")}).empty());
    CHECK(findingsIn({recipe(), recipe("use_chat_template: false")}) == "error mixed-chat-template");
}

TEST_CASE("another client's recipe has no sa-bench defaults", "[core]")
{
    CHECK(findingsIn({recipe("use_chat_template: false"), recipe("type: custom")}).empty());
}

TEST_CASE("recipes of different blocks may differ", "[core]")
{
    Files files = checkout({recipe(), recipe("use_chat_template: false")});
    files["configs/acme-master.yaml"] = master({"recipes/a.yaml"}) + R"(  - isl: 8192
    osl: 1024
    search-space: [{prefill: {additional-settings: [CONFIG_FILE=recipes/b.yaml, EVAL_CONFIG_FILE=recipes/a.yaml]}}]
)";
    const LintReport report = lint(resolved(files));
    CHECK(report.findings.empty());
    CHECK(report.unchecked.empty());
}

TEST_CASE("a mixed tokenizer is an error in the client and a warning in the engine", "[core]")
{
    CHECK(findingsIn({recipe(), recipe("custom_tokenizer: finch")}) == "error mixed-tokenizer");
    CHECK(findingsIn({recipe(), recipe("tokenizer_mode: finch", "", "tokenizer-mode: finch")}) ==
          "error mixed-tokenizer");
    CHECK(findingsIn({recipe(), recipe("", "", "tokenizer-mode: finch")}) == "warning mixed-tokenizer");
    CHECK(findingsIn({recipe(), recipe("", "tokenizer-mode: finch")}) == "warning mixed-tokenizer");
}

TEST_CASE("spellings, defaults and roles of a tokenizer mode raise no alarm", "[core]")
{
    CHECK(findingsIn({recipe(), recipe("tokenizer_mode: auto\ncustom_tokenizer: null"), recipe("custom_tokenizer: ''")})
              .empty());
    CHECK(findingsIn({recipe("", "", "tokenizer-mode: finch"), recipe("", "", "tokenizer_mode: \"finch\""),
                      aggregated("tokenizer-mode: finch")})
              .empty());
}

TEST_CASE("a tokenizer mode that only some recipes repeat for prefill raises no alarm", "[core]")
{
    const std::string mode = "tokenizer-mode: finch";
    CHECK(findingsIn({recipe("", mode, mode), recipe("", "", mode)}).empty());
}

TEST_CASE("NUMA binding on some recipes only is a warning", "[core]")
{
    CHECK(findingsIn({recipe(), recipe("", "numa-bind: true")}) == "warning mixed-host-tuning");
    CHECK(findingsIn({recipe(), recipe("", "numa-bind: false")}).empty());
    CHECK(findingsIn({recipe("", "numa-bind: true"), aggregated("numa_bind: true")}).empty());
}

TEST_CASE("tuning is no finding", "[core]")
{
    CHECK(findingsIn({recipe("concurrencies: 4x8", "max-num-seqs: 8", "skip-tokenizer-init: true"),
                      recipe("", "tensor-parallel-size: 4")})
              .empty());
}

} // namespace sweepscope::test
