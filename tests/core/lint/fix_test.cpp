#include "core/lint/fix/fix.h"
#include "core/sources/saving.h"
#include "core/support/line_diff.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/temp_folder.h"

namespace sweepscope::test {
namespace {

/// The files after the first finding is fixed in one of its ways.
Files fixed(Files files, std::size_t way)
{
    const LintReport report = linted(files);
    const Fix fix = fixesFor(report.findings.at(0)).at(way);
    for (const FileChange& change : applyEdits(fix.edits).value_or(std::vector<FileChange>())) {
        files[change.before->path()] = change.after;
    }
    return files;
}

} // namespace

TEST_CASE("either way to fix each mixed-* rule clears its finding", "[core]")
{
    const std::string both = "numa-bind: true";
    Files required = checkout({recipe("", "", "max-num-seqs: 8"), recipe()});
    required[".sweepscope.yaml"] = "must-agree: [max-num-seqs]";
    const std::vector<Files> cases{
        checkout({recipe(), recipe("use_chat_template: false")}),
        checkout({recipe("use_chat_template: true"), recipe("use_chat_template: no # why")}),
        checkout({recipe(), recipe("custom_tokenizer: 'a: b'", "tokenizer_mode: x", "tokenizer-mode: x")}),
        checkout({recipe("req_rate: 300"), recipe("req_rate: \"inf\"\ndataset_name: sharegpt")}),
        checkout({"dynamo: {hash: abcdef12, install: true}\n" + recipe(), "dynamo:\n  wheel: 1.4.0\n" + recipe()}),
        checkout({recipe("", both + "\nnuma-bind-nodes:\n  - 0\n  - 1", both), recipe()}),
        checkout({recipe("", both),
                  "benchmark: {type: sa-bench}\nbackend: {type: vllm, vllm_config: {aggregated: {tp: 1}}}"}),
        checkout({recipe("", "no-enable-prefix-caching: true"), recipe("", "enable-prefix-caching: true")}),
        checkout({recipe("", "kv-cache-dtype: fp8", "kv-cache-dtype: fp8"), replaced(recipe(), "\n", "\r\n")}),
        checkout({recipe("", "", "stream-interval: 10"), recipe("", "", "stream-interval: 50")}),
        checkout({recipe("num_prompts_mult: 20"), recipe()}),
        required,
        singleNode(script("N=10\n[ $CONC -gt 8 ] && N=30", "--stream-interval $N")),
        singleNode(
            script("MORE=()\nif [ $CONC -gt 8 ]; then\n  MORE=(\n    --kv-cache-dtype fp8\n  )\nfi", "\"${MORE[@]}\"")),
        singleNode(script("[ $CONC -gt 8 ] && T=\"--use-chat-template\"", "", "$T"))};
    for (std::size_t i = 0; i < cases.size(); ++i) {
        CAPTURE(i);
        REQUIRE(linted(cases[i]).findings.size() == 1);
        CHECK(findingsIn(fixed(cases[i], 0)).empty());
        CHECK(findingsIn(fixed(cases[i], 1)).empty());
    }
}

TEST_CASE("a fix keeps comments and layout", "[core]")
{
    const std::string odd =
        "benchmark:\n    # Why.\n    type: sa-bench\n    use_chat_template:   false   # For now.\n\n# End.\n";
    const Files files = checkout({odd, recipe("use_chat_template: True"), recipe("use_chat_template: true")});
    CHECK(fixed(files, 0).at(recipePath("a.yaml")) == replaced(odd, "false", "True"));

    const std::string lacking = replaced(odd, "false", "true") + "x: 1";
    const Files added = checkout({recipe("req_rate: '300'"), recipe("req_rate: 300"), lacking});
    CHECK(fixed(added, 0).at(recipePath("c.yaml")) == replaced(lacking, "now.\n", "now.\n    req_rate: '300'\n"));
}

TEST_CASE("a fix adds a flag to the call that lacks it, not to a variable that others share", "[core]")
{
    const std::string others = "vllm serve acme/Wren-9B &\n"
                               "ARGS=\"--model acme/Wren-9B --dataset-name random --random-input-len 1024\"\n"
                               "vllm bench serve $ARGS --max-concurrency 8 --ignore-eos\n"
                               "vllm bench serve $ARGS --max-concurrency 32 --ignore-eos\n";
    CHECK(fixed({{"bench.sh", others + "vllm bench serve $ARGS --max-concurrency 64\n"}}, 0).at("bench.sh") ==
          others + "vllm bench serve $ARGS --ignore-eos --max-concurrency 64\n");
}

TEST_CASE("a fix edits the variant or the element of a zipped list", "[core]")
{
    const auto variants = [](const std::string& text) {
        return Files{{masterPath, master({"recipes/v.yaml"})},
                     {recipePath("v.yaml"), "base:\n  benchmark:\n    type: sa-bench\n" + text}};
    };
    const std::string zipped = "zip_override_a:\n  benchmark:\n    req_rate: [5, 7, 5]\n";
    CHECK_THAT(fixed(variants(zipped), 0).at(recipePath("v.yaml")), holds("[5, 5, 5]"));
    // Removing the only key would leave a null, which deletes the whole section.
    const std::string overridden = "override_a:\n  name: a\noverride_b:\n  benchmark:\n    req_rate: 7\n";
    CHECK_THAT(fixed(variants(overridden), 0).at(recipePath("v.yaml")), holds("    req_rate: inf\n"));
}

TEST_CASE("a fix says which findings it would bring, and when it must be done by hand", "[core]")
{
    const auto contained = [](const std::string& tag) {
        return "model:\n  container: acme/engine:" + tag + "\n" + recipe();
    };
    const LintReport report = linted(checkout({contained("v1.2.3"), contained("v1.2.3"), contained("v2.0")}));
    const std::vector<Fix> fixes = fixesFor(report.findings.at(0));
    CHECK(fixes.at(0).sideEffects.empty());
    CHECK(fixes.at(1).sideEffects == std::vector<std::string>{"image-mismatch in finch-sweep, 1k/1k"});

    const LintReport computed = linted(singleNode(script("", "--stream-interval $((CONC * 2))")));
    const Fix fix = fixesFor(computed.findings.at(0)).at(0);
    CHECK(fix.edits.empty());
    CHECK_THAT(fix.obstacle, holds("edited safely"));
}

TEST_CASE("a diff has hunks with context, and marks a missing line break", "[core]")
{
    CHECK(unifiedDiff("f", "same\n", "same\n").empty());
    CHECK(unifiedDiff("a b", "1\n2\n3\n4\n5\n6", "1\n2\n3\n4\n5\nx") ==
          "--- a/a b\t\n+++ b/a b\t\n@@ -3,4 +3,4 @@\n 3\n 4\n 5\n-6\n\\ No newline at end of file\n+x\n\\ No newline "
          "at end of file\n");
}

TEST_CASE("a fix is saved with its byte-order mark, and never over a newer file", "[core]")
{
    const std::string mark = "\xEF\xBB\xBF";
    const TempFolder folder(Files{{"a", mark + "old"}, {"b", "newer"}});
    const auto change = [&folder](const std::string& name) {
        return FileChange{std::make_shared<TextFile>(name, "old", folder.path(name)), "fixed"};
    };
    CHECK_FALSE(saveChanges({change("a"), change("b")}).has_value());
    CHECK(folder.read("a") == mark + "old");
    CHECK(saveChanges({change("a")}).has_value());
    CHECK(folder.read("a") == mark + "fixed");
}

} // namespace sweepscope::test
