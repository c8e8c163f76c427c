#include "core/lint/novelty.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

namespace sweepscope::test {
namespace {

std::string off()
{
    return recipe("use_chat_template: false");
}

LintReport since(const Files& before, const Files& after)
{
    LintReport report = linted(after);
    keepNewSince(report, linted(before), "base");
    return report;
}

} // namespace

TEST_CASE("moved lines and files make no finding new", "[core]")
{
    const Files before = checkout({off(), recipe("", "block-size: 1")});
    Files after;
    for (const auto& [path, text] : before) {
        after["e2e/" + path] = "# A comment.\n\n" + text;
    }
    const LintReport report = since(before, after);
    CHECK(report.findings.empty());
    CHECK(report.olderFindings == 2);
}

TEST_CASE("a new finding starts at the edited line, even on the larger side", "[core]")
{
    const std::string on = recipe("use_chat_template: true");
    const LintReport report = since(checkout({off(), off(), off()}), checkout({off(), on, on}));
    REQUIRE(findingsIn(report) == "error mixed-chat-template");
    CHECK(placeOf(report.findings[0].locations.at(0)) == recipePath("b.yaml:3:3"));
    CHECK(report.findings[0].locations.back().file->path() == recipePath("a.yaml"));
}

TEST_CASE("a finding that a removal causes starts where the line was", "[core]")
{
    const std::string tail = "isl: 1024\nosl: 1024\n";
    const std::string both = recipe(tail + "use_chat_template: false");
    const LintReport report = since(checkout({both, both}), checkout({both, recipe(tail)}));
    CHECK(placeOf(report.findings.at(0).locations.at(0)) == recipePath("b.yaml:5:1"));
}

TEST_CASE("a finding that a new route causes starts in the master config", "[core]")
{
    const Files after = checkout({recipe(), off()});
    Files before = after;
    before[masterPath] = master({"recipes/a.yaml"});
    CHECK(since(before, after).findings.at(0).locations.at(0).value == "recipes/b.yaml");
}

TEST_CASE("an old finding is new again when it grows or loses its waiver, but not when it shrinks", "[core]")
{
    const Files one = checkout({off(), recipe(), recipe(), recipe(), recipe()});
    const Files two = checkout({off(), off(), recipe(), recipe(), recipe()});
    CHECK(since(one, two).findings.size() == 1);
    CHECK(since(two, one).findings.empty());
    CHECK(since(checkout({off(), recipe()}), one).findings.empty());

    Files waived = one;
    waived[".sweepscope.yaml"] = "waivers: [{rule: mixed-chat-template, sweep: '*', reason: x}]";
    CHECK(since(waived, one).findings.size() == 1);
    CHECK(since(waived, waived).findings.empty());
}

} // namespace sweepscope::test
