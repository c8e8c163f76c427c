#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

namespace sweepscope::test {
namespace {

LintReport configured(const std::string& config, const std::string& onlyFile = {})
{
    Files files = checkout({recipe("use_chat_template: false", "", "max-num-seqs: 8"), recipe()});
    files[".sweepscope.yaml"] = config;
    return linted(files, onlyFile);
}

} // namespace

TEST_CASE("a waived finding stays visible and does not count", "[core]")
{
    const LintReport report = configured("waivers: [{rule: mixed-chat-template, sweep: finch-*, reason: Known.}]");
    CHECK(findingsIn(report) == "waived mixed-chat-template");
    CHECK(report.findings.at(0).waiver == "Known.");
    CHECK(report.count(Severity::Error) == 0);
    CHECK(severityCounts(report) == "1 waived");
}

TEST_CASE("a waiver that covers nothing is stale", "[core]")
{
    for (const std::string waiver :
         {"rule: mixed-precision, sweep: finch-sweep", "rule: mixed-chat-template, sweep: gone",
          "rule: mixed-chat-template, sweep: finch-sweep, block: 8k/1k"}) {
        const LintReport report = configured("\nwaivers: [{reason: Old., " + waiver + "}]");
        CHECK(findingsIn(report) == "error mixed-chat-template, warning stale-waiver");
        CHECK(placeOf(report.findings.at(1).locations.at(0)) == ".sweepscope.yaml:2:26");
    }
    CHECK(findingsIn(configured("waivers: [{rule: duplicate-arm, sweep: elsewhere, reason: x}]", masterPath)) ==
          "error mixed-chat-template");
}

TEST_CASE("severities are changed or turned off", "[core]")
{
    CHECK(findingsIn(configured("severities: {mixed-chat-template: note}")) == "note mixed-chat-template");
    CHECK(configured("severities: {mixed-chat-template: off}").findings.empty());
}

TEST_CASE("further keys can be made to agree, in any spelling", "[core]")
{
    const auto requiring = [](const std::string& key) {
        return findingsIn(configured("severities: {mixed-chat-template: off}\nmust-agree: [" + key + "]"));
    };
    CHECK(requiring("max_num_seqs") == "error mixed-setting");
    CHECK(requiring("decode.max-num-seqs") == "error mixed-setting");
    CHECK(requiring("benchmark.use_chat_template") == "error mixed-setting");
    CHECK(requiring("prefill.max-num-seqs, block-size").empty());
}

TEST_CASE("a wrong entry is a problem with its line, and the others still hold", "[core]")
{
    const LintReport report = configured(R"(waivers:
- {rule: mixed-chat-template, sweep: finch-sweep}
- {rule: mixed-typo, sweep: finch-sweep, reason: x}
severities: {mixed-chat-template: warning, duplicate-arm: fatal}
waiver: []
)");
    std::string problems;
    for (const Problem& problem : report.trees.at(0)->recipes.problems) {
        problems += describe(problem) + "\n";
    }
    CHECK_THAT(problems, holds(".sweepscope.yaml:2: a waiver needs a reason") &&
                             holds(":3: there is no rule 'mixed-typo'") &&
                             holds(":4: expected error, warning, note or off") && holds(":5: unknown key 'waiver'"));
    CHECK(findingsIn(report) == "warning mixed-chat-template");
}

} // namespace sweepscope::test
