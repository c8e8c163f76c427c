#include "core/lint/fix/config_edit.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

namespace sweepscope::test {
namespace {

std::string waivedIn(const std::string& config, std::string_view reason = "It is meant.")
{
    Finding finding;
    finding.rule = "duplicate-arm";
    finding.sweep = "finch";
    finding.block = "8k/1k";
    const auto change = withWaiver(std::make_shared<const TextFile>(".sweepscope.yaml", config), finding, reason);
    return change ? change->after : "refused: " + change.error();
}

} // namespace

TEST_CASE("a waiver is added in the file's own layout, and its comments stay", "[core]")
{
    const std::string added = "  - rule: duplicate-arm\n    sweep: finch\n    block: 8k/1k\n    reason: It is meant.\n";
    CHECK(waivedIn("") == "waivers:\n" + added);
    CHECK(waivedIn("# ours\nsign-off: false # why") == "# ours\nsign-off: false # why\nwaivers:\n" + added);
    CHECK(waivedIn("waivers: # none yet\n\n# levels\nseverities: {}\n") ==
          "waivers: # none yet\n" + added + "\n# levels\nseverities: {}\n");
    CHECK(waivedIn("waivers:\r\n- {rule: duplicate-key, sweep: a, reason: b} # old\r\n") ==
          "waivers:\r\n- {rule: duplicate-key, sweep: a, reason: b} # old\r\n- rule: duplicate-arm\r\n  sweep: "
          "finch\r\n  block: 8k/1k\r\n  reason: It is meant.\r\n");
    CHECK(waivedIn("waivers: []\n") ==
          "waivers: [{rule: duplicate-arm, sweep: finch, block: 8k/1k, reason: It is meant.}]\n");
}

TEST_CASE("a pattern is added to labels-from however that is written", "[core]")
{
    const auto [before, after] = GENERATE(table<std::string, std::string>(
        {{"", "labels-from:\n  - '{gpus}x'\n"},
         {"labels-from: \"{arm}_*\" # ours\n", "labels-from: ['{arm}_*', '{gpus}x'] # ours\n"},
         {"labels-from: ['{arm}_*']\n", "labels-from: ['{gpus}x', '{arm}_*']\n"},
         {"labels-from:\r\n- '{arm}_*'\r\nwaivers:\r\n",
          "labels-from:\r\n- '{arm}_*'\r\n- '{gpus}x'\r\nwaivers:\r\n"}}));
    CHECK(withLabelPattern(std::make_shared<const TextFile>("config", before), LabelPattern::parse("{gpus}x").value())
              .value()
              .after == after);
}

TEST_CASE("a reason stays text, and a file that cannot be edited is refused", "[core]")
{
    CHECK_THAT(waivedIn("", "it's: #1\n*x"), holds("reason: 'it''s: #1 *x'\n"));
    CHECK_THAT(waivedIn("", " "), holds("refused: a waiver needs a reason"));
    CHECK_THAT(waivedIn("waivers: 3\n"), holds("refused"));
    CHECK_THAT(waivedIn("{sign-off: true}\n"), holds("refused"));
}

} // namespace sweepscope::test
