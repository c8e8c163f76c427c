#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/text_fixtures.h"
#include "tests/support/window_driver.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QProcess>

#include <algorithm>

namespace sweepscope::test {
namespace {

/// Runs what was copied, which has no word with a space but in single quotes.
Run runCopiedCommand(WindowDriver& driver, const std::vector<std::string>& more = {})
{
    driver.chooseMenuItem("Copy as Command");
    std::vector<std::string> words;
    for (const QString& word :
         QProcess::splitCommand(QString::fromStdString(replaced(clipboardText(), "'", "\""))).mid(1)) {
        words.push_back(word.toStdString());
    }
    words.insert(words.end(), more.begin(), more.end());
    return run(words);
}

TEST_CASE("Copy as Command prints what the page shows", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    driver.tickFacet("8k/1k");
    driver.pick("X axis", "Median TT");
    driver.clickRow("Series", 0);
    const Run front = runCopiedCommand(driver, {"--format", "json"});
    CHECK(front.json()["panels"].toArray().size() == 1);
    CHECK_THAT(front.out, holds("ttft_p50_ms") && holds("h200") && !holds("b200"));

    driver.type("Limit 1 value", "45");
    CHECK_THAT(runCopiedCommand(driver).out, holds("Cheapest: H200 vllm FP8, TP4 EP4, concurrency 4"));
}

TEST_CASE("the command of two pastes gives their verdict", "[ui]")
{
    WindowDriver driver({});
    driver.paste(sglangBlock());
    driver.paste(sglangBlock("4097.00"));
    driver.click("Swap sides");
    CHECK(runCopiedCommand(driver, {"--format", "json"}).json()["summary"].toString().toStdString() ==
          driver.comparison().summary());
}

TEST_CASE("Copy for PR takes this chart and these rows, redacted", "[ui]")
{
    const TempFolder folder(
        {{"old.json", soundSweep(4)}, {"new.json", soundSweep(4, 0.8, {{"image", str("10.0.0.7/vllm")}})}});
    WindowDriver driver({folder.path("old.json"), folder.path("new.json")});
    driver.chooseMenuItem("Compare");
    driver.clickRow("Pairs", 0);
    driver.clickRow("Pairs", 1, Qt::ControlModifier);
    driver.click("Copy for PR");

    CHECK(QGuiApplication::clipboard()->image().width() > 1000);
    CHECK_THAT(clipboardText(),
               holds("**Regressed:**") && holds("Why: image") && holds("address-1") && !holds("10.0.0.7"));
    CHECK(std::ranges::count_if(split(clipboardText(), "\n"),
                                [](std::string_view line) { return contains(line, "**regressed**"); }) == 2);

    const TempFolder out;
    driver.chooseMenuItem("Save Web Page…");
    driver.answerFileDialog(out.path("page"));
    CHECK_THAT(out.read("page.html"), holds("<title>Regressed: ") && !holds("10.0.0.7"));
}

} // namespace
} // namespace sweepscope::test
