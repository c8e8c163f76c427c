#include "core/render/text/lint_report.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

namespace sweepscope::test {

TEST_CASE("each point is checked, partly checked or unchecked, with the reason", "[core]")
{
    Files files =
        checkout({recipe(), "benchmark: {type: unheard-of}\nbackend: {type: vllm, vllm_config: {decode: {tp: 1}}}"});
    files[masterPath] = master({"recipes/a.yaml", "recipes/b.yaml", "recipes/elsewhere/c.yaml"});
    const LintReport report = linted(files);
    CHECK(coverageLine(report) == "Coverage of 6 points: 2 checked, 2 partly checked, 2 unchecked.");
    CHECK(uncheckedLines(report) ==
          std::vector<std::string>{
              "Not checked, as the recipe is in srt-slurm, whose checkout was not given: 2 points of finch-sweep",
              "Partly checked, as the defaults of its client are not known: 2 points of finch-sweep"});
}

TEST_CASE("what was not read is never said to have no findings", "[core]")
{
    CHECK_THAT(summaryOf(linted({{masterPath, master({"recipes/elsewhere/c.yaml"})}})),
               holds("no point could be checked"));
}

TEST_CASE("a recipe that names no engine is given none", "[core]")
{
    CHECK(firstRecipe({{"a.yaml", "model: {path: finch}\nbenchmark: {type: sa-bench}\n"}}).engine == Engine::Other);
}

TEST_CASE("what is not checked belongs to its own sweep, not to one of its name", "[core]")
{
    LintReport report = linted(checkout({recipe()}));
    report.append(linted({{masterPath, master({"recipes/elsewhere/c.yaml"})}}));
    REQUIRE(report.unchecked.size() == 1);
    CHECK(report.unchecked[0].of == report.trees[1]->recipes.sweeps.data());
}

} // namespace sweepscope::test
