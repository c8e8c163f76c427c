#include "core/recipes/file_kinds.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

constexpr auto variantFile = R"(base:
  benchmark: {type: sa-bench, use_chat_template: false, tokenizer_mode: slow}
override_on:
  benchmark: {use_chat_template: true}
override_reset:
  benchmark: {use_chat_template: null}
zip_override_pair:
  benchmark:
    use_chat_template: [true, false]
    tokenizer_mode: [slow]
)";

/// "variant=value@line" for each recipe that a selector runs, or why there is none.
std::string selected(const std::string& selector)
{
    const RecipeTree tree =
        resolved({{masterPath, master({"recipes/v.yaml" + selector})}, {recipePath("v.yaml"), variantFile}});
    const Arm& arm = tree.sweeps.at(0).blocks[0].arms.at(0);
    std::vector<std::string> parts;
    for (const Recipe& recipe : arm.recipes) {
        const Effective& setting = recipe.settings.at(Measured::ChatTemplate);
        CHECK(valueIn(recipe, Measured::ClientTokenizerMode) == "slow");
        parts.push_back(fmt::format("{}={}@{}", recipe.variant, setting.value, setting.at.position.line));
    }
    return arm.missing ? arm.missing->reason : join(parts, " ");
}

} // namespace

TEST_CASE("master configs are found in every generation's folder", "[core]")
{
    CHECK(checkoutOf(".github/configs/a-master.yaml").empty());
    CHECK(checkoutOf("e2e/configs/a-master.yaml") == "e2e/");
    CHECK(checkoutOf("e2e/configs/serving/a.yaml") == "e2e/");
    CHECK(isMasterConfig("configs/a-master.yaml"));
    CHECK_FALSE(isMasterConfig("configs/deprecated/a-master.yaml"));
    CHECK_FALSE(isMasterConfig(".github/workflows/push-master.yml"));
}

TEST_CASE("both generations of blocks are read, and a range doubles up to its end", "[core]")
{
    const LintReport report = linted({{masterPath, R"(sweep:
  seq-len-configs:
  - {isl: 8192, osl: 1024, search-space: [{tp: 2, conc-start: 4, conc-end: 24}]}
  scenarios:
    agentic-coding:
    - search-space: [{conc-list: [3], prefill: {num-worker: 1, tp: 8}, decode: {num-worker: 0, tp: 8}}]
)"}});
    const auto& blocks = report.trees.at(0)->recipes.sweeps.at(0).blocks;
    REQUIRE(blocks.size() == 2);
    CHECK(blocks[0].name == "8k/1k");
    CHECK(blocks[0].arms.at(0).concurrencies == std::vector{4, 8, 16, 24});
    CHECK(blocks[1].isAgentic);
    CHECK(describe(blocks[1].arms.at(0).labels) == "TP8");
    REQUIRE(report.unchecked.size() == 2);
    CHECK_THAT(report.unchecked[0].reason, holds("the tree holds none"));
    CHECK(report.coverage().unchecked == 5);
}

TEST_CASE("selectors choose variants, whose values keep their own lines", "[core]")
{
    CHECK(selected(":base") == "base=false@2");
    CHECK(selected(":override_on") == "override_on=true@4");
    CHECK(selected(":override_reset") == "override_reset=true@6");
    CHECK(selected(":zip_override_pair[1]") == "zip_override_pair[1]=false@9");
    CHECK(selected(":zip*") == "zip_override_pair[0]=true@9 zip_override_pair[1]=false@9");
    CHECK(selected("") == selected(":override_*") + " " + selected(":zip_override_pair"));
    CHECK_THAT(selected(":zip_override_pair[2]"), holds("matches no variant"));
    CHECK_THAT(selected(":override_typo"), holds("matches no variant"));
}

TEST_CASE("a recipe that is elsewhere or broken is not checked, and the rest are", "[core]")
{
    const LintReport report =
        linted({{masterPath, master({"recipes/far/away.yaml", "recipes/bad.yaml", recipePath("good.yaml")})},
                {recipePath("bad.yaml"), "a: 1\nb: c: d\n"},
                {recipePath("good.yaml"), recipe()}});
    const RecipeTree& tree = report.trees.at(0)->recipes;
    REQUIRE(report.unchecked.size() == 2);
    CHECK(report.unchecked[0].what == "recipes/far/away.yaml");
    REQUIRE(tree.problems.size() == 1);
    CHECK_THAT(describe(tree.problems[0]), holds("bad.yaml:2"));
    CHECK(tree.sweeps.at(0).blocks[0].arms.at(2).recipes.size() == 1);
}

TEST_CASE("the folder that a launcher copies for this sweep wins over one of the same name", "[core]")
{
    const Files files{
        {masterPath, master({"recipes/finch/a.yaml"})},
        {recipePath("finch/a.yaml"), recipe("req_rate: 1")},
        {recipePath("renamed/a.yaml"), recipe("req_rate: 2")},
        {recipePath("other/a.yaml"), recipe("req_rate: 3")},
        {"runners/launch_h200-site.sh", R"(FROM="$GITHUB_WORKSPACE/benchmarks/multi_node/srt-slurm-recipes"
if [[ $MODEL_PREFIX == finch ]]; then
    cp -rT "$FROM/renamed" \
        recipes/finch || exit 1
else
    cp -rT "$FROM/other" recipes/finch
fi
)"}};
    CHECK(valueIn(firstRecipe(files), Measured::RequestRate) == "2");
}

TEST_CASE("what a launcher rewrites is not checked", "[core]")
{
    Files files = checkout({recipe("isl: 8192")});
    files["runners/launch_h200-site.sh"] = "sed -i \"s/^  isl:.*/  isl: $ISL/\" \"$CONFIG_FILE\"\n";
    const LintReport report = linted(files);
    CHECK(report.findings.empty());
    CHECK(report.unchecked.at(0).reason == "a launcher rewrites it");
}

TEST_CASE("an srt-slurm checkout supplies the recipes that are not local", "[core]")
{
    const Files local{{masterPath, master({"recipes/a.yaml", "recipes/far/b.yaml"})}, {recipePath("a.yaml"), recipe()}};
    const Files external{{"recipes/a.yaml", recipe("req_rate: 5")}, {"recipes/far/b.yaml", recipe("req_rate: 7")}};
    const RecipeTree tree = resolveSweeps(
        {std::make_shared<MemoryTree>(local), {}, std::make_shared<MemoryTree>(external), {}}, Progress());
    const RecipeList recipes = tree.sweeps.at(0).blocks[0].recipes();
    CHECK(valueIn(*recipes.at(0), Measured::RequestRate) == "inf");
    CHECK(valueIn(*recipes.at(1), Measured::RequestRate) == "7");
}

TEST_CASE("in the newest layout each single-node point runs the variant that fits it", "[core]")
{
    Files files{{masterPath, replaced(masterOf({"{tp: 4, conc-list: [1, 2], srt-recipe: r.yaml}",
                                                "{tp: 8, conc-list: [2], srt-recipe: r.yaml}"}),
                                      "vllm", "sglang") +
                                 "  srt-recipe-dir: finch\n"},
                {"configs/srt-recipes/fixed-sequence-single.yaml",
                 "benchmark: {type: custom, env: {RANDOM_RANGE_RATIO: '0.80'}}\n"},
                {"benchmarks/single_node/srt-slurm-recipes/finch/r.yaml", R"(base:
  schema: 2
  engine: {type: sglang}
  dynamo: {source: {pypi: 1.5.0}}
  roles: {agg: {nodes: 1, workers: 1, args: {tp-size: 4}}}
zip_override_small:
  benchmark: {env: {CONC: ['1', '2', '64']}}
override_large:
  roles: {agg: {args: {tp-size: 8}}}
)"}};
    const LintReport report = linted(files);
    CHECK(findingsIn(report).empty());
    const RecipeList recipes = report.trees.at(0)->recipes.sweeps.at(0).blocks[0].recipes();
    CHECK(describe(recipes) ==
          "r.yaml:zip_override_small[0], r.yaml:zip_override_small[1], r.yaml:override_large (concurrency 1, 2)");
    CHECK(valueIn(*recipes.at(0), Measured::RangeRatio) == "0.8");
    CHECK(valueIn(*recipes.at(0), Measured::DynamoBuild) == "1.5.0");
    CHECK(valueIn(*recipes.at(0), Measured::ChatTemplate) == "?");

    files[masterPath] =
        replaced(replaced(files[masterPath], "[1, 2]", "[1, 3]"), "[2], srt-recipe: r", "[2], srt-recipe: typo");
    CHECK(findingsIn(linted(files)) == "error ambiguous-variant, error missing-recipe");
}

TEST_CASE("loose recipes are grouped by folder, model, hardware and lengths", "[core]")
{
    const auto loose = [](const std::string& hardware, const std::string& client) {
        return "model: {path: finch}\nresources: {gpu_type: " + hardware + "}\n" + recipe("osl: 1024\n" + client);
    };
    const LintReport report = linted({{"a.yaml", loose("h200", "isl: 1024")},
                                      {"b.yaml", loose("h200", "isl: 1024\nuse_chat_template: false")},
                                      {"deep/e.yaml", loose("h200", "isl: 1024\nreq_rate: 5")},
                                      {"c.yaml", loose("h200", "isl: 8192\nreq_rate: 5")},
                                      {"d.yaml", loose("b200", "isl: 1024\nreq_rate: 5")},
                                      {"chart.yaml", "{{ not: yaml"}});
    CHECK(findingsIn(report) == "error mixed-chat-template");
    CHECK(report.findings.at(0).where() == "finch-h200-vllm, 1k/1k");
    CHECK(report.trees.at(0)->recipes.problems.empty());
}

TEST_CASE("a small tree that multiplies its recipes is refused by name", "[core]")
{
    const std::string rates = join(std::vector<std::string>(700, "5"), ", ");
    const RecipeTree tree = resolved({{masterPath, master(std::vector<std::string>(4, "recipes/a.yaml"))},
                                      {recipePath("a.yaml"), "base: {benchmark: {type: sa-bench}}\n"
                                                             "zip_override_a: {benchmark: {req_rate: [" +
                                                                 rates + "]}}"}});
    REQUIRE(tree.problems.size() == 1);
    CHECK_THAT(describe(tree.problems.front()), holds(masterPath + ":1: more than 2,000 recipes in one block"));
}

TEST_CASE("a recipe named alone is still compared with its siblings", "[core]")
{
    Files files = checkout({recipe(), recipe("use_chat_template: false")});
    files[recipePath("unused.yaml")] = recipe("isl: 1\nisl: 2");
    CHECK(findingsIn(linted(files, recipePath("a.yaml"))) == "error mixed-chat-template");
    CHECK(findingsIn(linted(files, recipePath("unused.yaml"))) == "error duplicate-key");
}

} // namespace sweepscope::test
