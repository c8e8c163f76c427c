#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/remote_fixtures.h"
#include "tests/support/temp_folder.h"

#include <QJsonArray>

#include <algorithm>

namespace sweepscope::test {
namespace {

Files mixed()
{
    return checkout({recipe("use_chat_template: false"), recipe()});
}

} // namespace

TEST_CASE("lint exits 1 on an error, but not on a warning", "[app]")
{
    const TempFolder folder(mixed());
    const Run result = run({"lint", folder.path(), "--format", "json"});
    CHECK(result.status == 1);
    const QJsonValue finding = result.json()["findings"][0];
    CHECK(finding["rule"] == "mixed-chat-template");
    CHECK(finding["sweep"] == "finch-sweep");
    CHECK(finding["locations"][0]["path"].toString().toStdString() == recipePath("a.yaml"));
    CHECK(finding["locations"][0]["line"] == 3);
    CHECK(finding["locations"][1]["default"] == true);

    const TempFolder tuned(checkout({recipe("", "numa-bind: true"), recipe()}));
    CHECK(run({"lint", tuned.path()}).status == 0);
}

TEST_CASE("text underlines the setting within its line", "[app]")
{
    const TempFolder folder(checkout({"benchmark: {type: sa-bench, use_chat_template: false, osl: 1024}", recipe()}));
    CHECK_THAT(run({"lint", folder.path()}).out,
               holds("a.yaml:1:29: use_chat_template: false\n"
                     "        1 | benchmark: {type: sa-bench, use_chat_template: false, osl: 1024}\n"
                     "          | " +
                     std::string(28, ' ') + std::string(24, '^') + "\n") &&
                   holds("1 error"));
}

TEST_CASE("a waived error exits 0 and is marked in every format", "[app]")
{
    const TempFolder folder(mixed());
    folder.write(".sweepscope.yaml", "waivers: [{rule: mixed-chat-template, sweep: finch-sweep, reason: On purpose}]");
    for (const char* format : {"text", "json", "csv", "markdown", "github", "sarif"}) {
        const Run result = run({"lint", folder.path(), "--format", format});
        CHECK(result.status == 0);
        CHECK_THAT(result.out, holds("On purpose"));
    }
}

TEST_CASE("a recipe's text cannot become a workflow command or markup", "[app]")
{
    const TempFolder folder(
        checkout({recipe(R"x(custom_tokenizer: "x\n::stop-commands::y 100% <b>[a](1)")x"), recipe()}));
    const std::string annotations = run({"lint", folder.path(), "--format", "github"}).out;
    // The finding, and the coverage.
    CHECK(std::ranges::count(annotations, '\n') == 2);
    CHECK_THAT(annotations,
               holds(recipePath("a.yaml") + ",line=3,col=3,title=mixed-tokenizer in finch-sweep%2C 1k/1k::") &&
                   holds("100%25"));
    CHECK_THAT(run({"lint", folder.path(), "--format", "markdown"}).out, holds(R"(&lt;b\>\[a\])"));
    CHECK(run({"points", "--demo", "--format", "sarif"}).status == 2);
}

TEST_CASE("rules are explained from the text of the manual", "[app]")
{
    std::ostringstream manual;
    manual << std::ifstream(SWEEPSCOPE_DOCS "/rules.md").rdbuf();
    const Run one = run({"lint", "--explain", "context-too-short"});
    CHECK_THAT(one.out, holds("Severity: error"));
    CHECK_THAT(manual.str(), holds(one.out));
    CHECK(run({"lint", "--explain", "typo"}).status == 2);
}

TEST_CASE("a report is narrowed to rules and sweeps that exist", "[app]")
{
    const TempFolder folder(mixed());
    CHECK(run({"lint", folder.path(), "--sweep", "finch-*"}).status == 1);
    CHECK(run({"lint", folder.path(), "--rule", "duplicate-key"}).status == 0);
    CHECK(run({"lint", folder.path(), "--rule", "mixed-*"}).status == 1);
    CHECK(run({"lint", folder.path(), "--rule", "duplicate-*"}).status == 0);
    CHECK(run({"lint", folder.path(), "--rule", "typo*"}).status == 2);
    CHECK(run({"lint", folder.path(), "--sweep", "typo"}).status == 2);
}

TEST_CASE("any part of a checkout can be named, and a sweep counts once", "[app]")
{
    const TempFolder folder(mixed());
    for (const std::string& part : {masterPath, recipePath("b.yaml"), std::string("configs")}) {
        CHECK(run({"lint", folder.path(part)}).status == 1);
        CHECK_THAT(run({"lint", folder.path(part), folder.path()}).out,
                   holds("1 sweep, 1 block with recipes to compare: 1 error."));
    }
}

TEST_CASE("a revision is linted without a checkout, also in a bare repository", "[app]")
{
    const Repository repository;
    repository.commit(mixed());
    repository.commit(checkout({recipe(), recipe()}));
    CHECK(run({"lint", repository.path()}).status == 0);
    CHECK(run({"lint", repository.path(), "--rev", "HEAD~"}).status == 1);
    CHECK(run({"lint", repository.path(masterPath), "--rev", "HEAD~"}).status == 1);

    const TempFolder bare;
    repository.git({"clone", "-q", "--bare", ".", bare.path()});
    CHECK(run({"lint", bare.path()}).status == 0);
    CHECK(run({"lint", bare.path(), "--rev", "HEAD~"}).status == 1);
    CHECK(run({"lint", bare.path(), "--rev", "HEAD~", "--base", "HEAD~"}).status == 0);
}

TEST_CASE("a revision that cannot be read is bad input, and never an option of git", "[app]")
{
    const Repository repository;
    repository.commit(mixed());
    for (const std::string option : {"--rev=nope", "--base=nope", "--rev=--help"}) {
        const Run result = run({"lint", repository.path(), option});
        CHECK(result.status == 2);
        CHECK_THAT(result.err, holds("has no revision"));
    }
    CHECK(run({"lint", repository.path(), "--base", ""}).status == 2);
}

TEST_CASE("with a base, SARIF starts at the edit and relates the untouched siblings", "[app]")
{
    const Repository repository;
    Files nested;
    for (const auto& [path, text] : checkout({recipe("", "block-size: 1"), recipe()})) {
        nested["sub dir/" + path] = text;
    }
    repository.commit(nested);
    repository.write("sub dir/" + recipePath("b.yaml"), recipe("use_chat_template: false"));
    const Run result = run({"lint", repository.path("sub dir"), "--base", "HEAD", "--format", "sarif"});
    const QJsonArray results = result.json()["runs"][0]["results"].toArray();
    REQUIRE(results.size() == 1);
    const auto uriOf = [](const QJsonValue& location) {
        return location["physicalLocation"]["artifactLocation"]["uri"].toString().toStdString();
    };
    CHECK(uriOf(results[0]["locations"][0]) == "sub%20dir/" + recipePath("b.yaml"));
    CHECK(results[0]["locations"][0]["physicalLocation"]["region"]["startLine"] == 3);
    CHECK(uriOf(results[0]["relatedLocations"][0]) == "sub%20dir/" + recipePath("a.yaml"));
}

TEST_CASE("the patch of --diff applies and clears the findings, in either way", "[app]")
{
    for (const char* way : {"1", "2"}) {
        const Repository repository;
        repository.commit(
            checkout({recipe("use_chat_template: false\ntokenizer_mode: x", "numa-bind: true"), recipe(), recipe()}));
        const Run result = run({"lint", repository.path(), "--diff", "--way", way});
        CHECK(result.status == 1);
        repository.write("fix.patch", result.out);
        repository.git({"apply", "fix.patch"});
        CHECK_THAT(run({"lint", repository.path()}).out, holds("no findings"));
    }
}

TEST_CASE("commands join results to the recipes beside them", "[app]")
{
    const TempFolder folder(joinedSweep());
    const QJsonValue front =
        run({"front", folder.path(), "--format", "json"}).json()["panels"][0]["series"][0]["front"];
    CHECK(front[1]["break_before"][0] == "mixed-chat-template");
    CHECK(front[2]["break_before"].isUndefined());
    CHECK(run({"points", folder.path(), "--format", "json"}).json()["points"][0]["recipe"]["sweep"] == "finch-sweep");
    CHECK(run({"lint", folder.path(), "--format", "json"})
              .json()["findings"][0]["points"]
              .toArray()
              .contains(front[0]["id"]));

    const std::string image = folder.path("chart.svg");
    REQUIRE(run({"export", folder.path(), "-o", image}).status == 0);
    CHECK_THAT(folder.read("chart.svg"), holds(">mixed-chat-template<"));

    folder.write(masterPath, "a: [");
    CHECK(run({"front", folder.path()}).status == 0);
}

TEST_CASE("a lint ends with its coverage, of the sweeps that were asked for", "[app]")
{
    const TempFolder folder({{"a.sh", "vllm serve m &\nvllm bench serve --max-concurrency 4\n"},
                             {"b.sh", "vllm bench serve --max-concurrency 4\n"},
                             {"other.yaml", "jobs: 3\n"}});
    CHECK(
        run({"lint", folder.path()})
            .out.ends_with("Coverage of 2 points: 1 checked, 1 partly checked, 0 unchecked; 1 file not understood.\n"));
    CHECK_THAT(run({"lint", folder.path(), "--sweep", "a.sh"}).out, holds("Coverage of 1 point: 1 checked"));
    CHECK_THAT(run({"lint", folder.path(), "--format", "json"}).out, holds("\"partly\": 1"));
}

TEST_CASE("a named file that is not understood gets no clean result", "[app]")
{
    const TempFolder folder(
        {{"setup.sh", "#!/bin/sh\napt install jq\n"}, {"job.yaml", "model: m\nbenchmark: {tool: other}\n"}});
    for (const std::string name : {"/setup.sh", "/job.yaml"}) {
        const Run result = run({"lint", folder.path() + name});
        CHECK(result.status == 2);
        CHECK_THAT(result.err, holds(name));
        CHECK_THAT(result.out, !holds("no findings"));
    }
}

TEST_CASE("a table that quotes its command is results, and a bare command a script", "[app]")
{
    const std::string command = "vllm bench serve --max-concurrency 64 --num-prompts 8\n";
    const TempFolder folder(
        {{"report.txt", command + "\n| conc | output_tput | tpot_p50_ms |\n|---|---|---|\n| 64 | 900 | 8 |\n"},
         {"bench", command}});
    CHECK_THAT(run({"points", folder.path() + "/report.txt"}).out, holds("900"));
    CHECK_THAT(run({"lint", folder.path() + "/bench"}).out, holds("too-few-prompts"));
    const TempFolder scripts({{"bench.sh", command}});
    CHECK(run({"lint", scripts.path()}).err.empty());
}

TEST_CASE("a snapshot withholds what a client's unknown variables hold", "[app]")
{
    Files files = checkout({recipe("env: {GATEWAY: Zq81-internal-77}"), recipe("env: {GATEWAY: plain}")});
    files["results/sheet.csv"] = "model,conc,output_tput,tpot_p50_ms\nfinch,4,900,8\n";
    const TempFolder folder(files);
    const std::string snapshot = folder.path() + "/a.sweep.json";
    REQUIRE(run({"snapshot", "save", folder.path(), folder.path() + "/results", "-o", snapshot}).status == 0);
    CHECK_THAT(run({"lint", folder.path()}).out, holds("Zq81-internal-77"));
    CHECK_THAT(run({"lint", snapshot}).out, holds("mixed-client") && !holds("Zq81"));
}

} // namespace sweepscope::test
