#include "core/base/text.h"
#include "core/recipes/master_config.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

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

/// "variant=value@line" for each recipe that a selector runs, or why it is not checked.
std::string selected(const std::string& selector)
{
    const RecipeTree tree = resolved(
        {{"configs/x-master.yaml", master({"recipes/v.yaml" + selector})}, {recipePath("v.yaml"), variantFile}});
    if (!tree.unchecked.empty()) {
        return tree.unchecked.front().reason;
    }
    std::vector<std::string> parts;
    for (const Recipe& recipe : tree.sweeps.at(0).blocks.at(0).arms.at(0).recipes) {
        const Location setting = recipe.clientSetting("use_chat_template", "true").value_or(Location());
        CHECK(recipe.clientSetting("tokenizer_mode", "auto").value_or(Location()).value == "slow");
        parts.push_back(replaced(recipe.name(), "v.yaml:", "") + "=" + setting.value + "@" +
                        std::to_string(setting.position.line));
    }
    return join(parts, " ");
}

} // namespace

TEST_CASE("master configs are found in every generation's folder", "[core]")
{
    CHECK(checkoutOf(".github/configs/a-master.yaml").empty());
    CHECK(checkoutOf("e2e/configs/a-master.yaml") == "e2e/");
    CHECK(isMasterConfig("configs/a-master.yaml"));
    CHECK_FALSE(isMasterConfig("configs/deprecated/a-master.yaml"));
    CHECK_FALSE(isMasterConfig(".github/workflows/push-master.yml"));
}

TEST_CASE("scenarios become blocks, and a range doubles up to its end", "[core]")
{
    const RecipeTree tree = resolved({{"configs/x-master.yaml", R"(sweep:
  scenarios:
    fixed-seq-len:
    - {isl: 8192, osl: 1024, search-space: [{conc-start: 4, conc-end: 24}]}
    agentic-coding:
    - search-space: [{conc-list: [3], srt-recipe: r.yaml}]
)"}});
    const auto& blocks = tree.sweeps.at(0).blocks;
    REQUIRE(blocks.size() == 2);
    CHECK(blocks[0].name == "8k/1k");
    CHECK(blocks[0].arms.at(0).concurrencies == std::vector{4, 8, 16, 24});
    CHECK(blocks[1].name == "agentic-coding");
    REQUIRE(tree.unchecked.size() == 2);
    CHECK_THAT(tree.unchecked[0].reason, holds("shell script"));
    CHECK_THAT(tree.unchecked[1].reason, holds("srt-recipe"));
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
    const RecipeTree tree =
        resolved({{"configs/x-master.yaml", master({"recipes/away.yaml", "recipes/bad.yaml", recipePath("good.yaml")})},
                  {recipePath("bad.yaml"), "a: 1\nb: c: d\n"},
                  {recipePath("good.yaml"), recipe()}});
    REQUIRE(tree.unchecked.size() == 2);
    CHECK(tree.unchecked[0].what == "recipes/away.yaml");
    REQUIRE(tree.problems.size() == 1);
    CHECK_THAT(describe(tree.problems[0]), holds("bad.yaml:2"));
    CHECK(tree.sweeps.at(0).blocks.at(0).arms.at(2).recipes.size() == 1);
}

} // namespace sweepscope::test
