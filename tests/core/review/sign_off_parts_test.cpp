#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

#include "core/review/sign_off/code_owners.h"
#include "core/review/sign_off/dashboard_curves.h"

namespace sweepscope::test {

TEST_CASE("CODEOWNERS patterns match as on GitHub", "[core]")
{
    const std::vector<std::tuple<std::string, std::string, bool>> cases{{"*", "a/b.sh", true},
                                                                        {"*.yaml", "configs/a.yaml", true},
                                                                        {"*.yaml", "configs/a.yml", false},
                                                                        {"configs/a.yaml", "configs/a.yaml", true},
                                                                        {"configs/a.yaml", "e2e/configs/a.yaml", false},
                                                                        {"MODELS.md", "e2e/docs/MODELS.md", true},
                                                                        {"/MODELS.md", "docs/MODELS.md", false},
                                                                        {"runners/", "e2e/runners/deep/a.sh", true},
                                                                        {"runners/", "runners", false},
                                                                        {"docs/*", "docs/a.md", true},
                                                                        {"docs/*", "docs/waiver/1.md", false},
                                                                        {"docs/**", "docs/waiver/1.md", true},
                                                                        {"**/logs", "a/b/logs/c.txt", true},
                                                                        {"a/**/z.sh", "a/z.sh", true},
                                                                        {"a/**/z.sh", "a/b/c/z.sh", true}};
    for (const auto& [pattern, path, matches] : cases) {
        INFO(pattern << " on " << path);
        CHECK((sign_off::CodeOwners(pattern + " @wren").lineFor(path) != nullptr) == matches);
    }
    const sign_off::CodeOwners owners("# configs/ @none\r\nconfigs/ @Wren # not @lark\r\n*.yaml @tern @acme/core\r\n");
    CHECK(owners.lineFor("configs/a.yaml")->owners == std::vector<std::string>{"tern", "acme/core"});
    CHECK(owners.lineFor("configs/a.sh")->owners == std::vector<std::string>{"wren"});
    CHECK_FALSE(owners.names("lark"));
}

TEST_CASE("the sign-off counts a level step, and equal points once", "[core]")
{
    std::vector<std::string> rows;
    for (const auto& [seconds, throughput] :
         {std::pair{"5", "100"}, {"6", "100"}, {"6", "90"}, {"8", "300"}, {"8", "300"}, {"9", "250"}}) {
        rows.push_back(aggregateRow(
            {{"conc", std::to_string(rows.size() + 1)}, {"median_e2el", seconds}, {"tput_per_gpu", throughput}}));
    }
    const Dataset dataset = datasetOf({{"rows.json", array(rows)}});
    CHECK(sign_off::latencyFrontSize(everyPoint(dataset)) == 3U);
}

TEST_CASE("a front covers what lies on or under its straight lines, and nothing beyond its ends", "[core]")
{
    const auto at = [](double x, double y) { return Mark{x, y, {}, {}, {}}; };
    const Front front{{at(20, 1000), at(60, 200)}, {}};
    CHECK(sign_off::covers(front, at(40, 600)));
    CHECK_FALSE(sign_off::covers(front, at(40, 601)));
    CHECK(sign_off::covers(front, at(10, 1000)));
    CHECK_FALSE(sign_off::covers(front, at(10, 1001)));
    CHECK(sign_off::covers(front, at(60, 200)));
    CHECK_FALSE(sign_off::covers(front, at(61, 1)));
    CHECK_FALSE(sign_off::covers({}, at(1, 1)));
}

} // namespace sweepscope::test
