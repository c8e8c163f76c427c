#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/eval_fixtures.h"
#include "tests/support/text_fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/dialogs/report_dialog.h"
#include "ui/plots/panel_picture.h"
#include "ui/tables/table_view.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTableView>
#include <QTest>
#include <QTextBrowser>
#include <QTextDocument>
#include <QUrl>

namespace sweepscope::test {
namespace {

std::string verdictIn(WindowDriver& driver)
{
    return driver.textOf("Verdict");
}

} // namespace

TEST_CASE("the Compare page opens on the last two sources, and its sides and threshold can be changed", "[ui]")
{
    const TempFolder folder({{"old.json", soundSweep(7, 1, {{"image", str("<i>one</i>")}})},
                             {"new.json", soundSweep(7, 0.8, {{"image", str("two")}})}});
    WindowDriver driver({folder.path("old.json"), folder.path("new.json")});
    auto& deltas = driver.find<TableView>("Pairs");
    const QAbstractItemModelTester tester(deltas.model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    driver.chooseMenuItem("Compare");
    CHECK_THAT(verdictIn(driver), holds("Regressed:") && holds("-20.0% in 7 of 7 pairs"));
    CHECK(driver.textOf("Why") == "Why: image <i>one</i> → two.");
    CHECK_THAT(driver.textOf("Figures of the verdict"), holds("-20.0%, worse in 7 of 7.") && holds("Paired: 7 of 7"));
    CHECK(driver.find<PanelPicture>("Overlaid fronts").panel().curves.size() == 2);
    CHECK(driver.find<PanelPicture>("Overlaid fronts").panel().curves.at(0).entry.style.isMuted);
    // On Explore the two sources are noisy repeats of each other, but not here.
    CHECK(driver.find<PanelPicture>("Overlaid fronts").panel().caveats.empty());
    CHECK(driver.find<PanelPicture>("Ratio of the fronts").isVisible());

    REQUIRE(deltas.model()->rowCount() == 7);
    CHECK(driver.cell("Pairs", 0, "Total throughput") == "-20.0% worse");

    driver.click("Swap sides");
    CHECK_THAT(verdictIn(driver), holds("Improved:"));
    CHECK(driver.cell("Pairs", 0, "Total throughput") == "+25.0% better");

    driver.click("Options");
    driver.type("Threshold", "30%");
    CHECK_THAT(verdictIn(driver), holds("Within noise:"));
    driver.type("Base filter", "colour=red");
    CHECK_THAT(verdictIn(driver), holds("unknown field 'colour'"));
    driver.type("Base filter", "concurrency=many");
    CHECK_THAT(driver.textOf("Fault in the sides"), holds("is a number"));
}

TEST_CASE("a comparison has a row for each configuration, which selects its point and is selected by it", "[ui]")
{
    const TempFolder folder(
        {{"old.json", array({soundRow(4), soundRow(16), soundRow(64)})},
         {"new.json", array({soundRow(4), soundRow(16, 0.5, {{"image", str("two")}}), soundRow(64)})}});
    WindowDriver driver({folder.path("old.json"), folder.path("new.json")});
    driver.chooseMenuItem("Compare");
    REQUIRE(driver.rowsIn("Pairs") == 1);

    driver.clickRow("Pairs", 0);
    CHECK_THAT(driver.textOf("Selected pair"), holds("Regressed") && holds("concurrency 16") && holds("two"));
    CHECK(driver.cell("Differences of the pair", 0, "Candidate") == "two");
    CHECK(driver.cell("Metrics of the pair", 0, "Change") == "-50.0%");

    auto& picture = driver.find<PanelPicture>("Overlaid fronts");
    driver.clickAt(picture,
                   picture.drawing().frame().pixelOf(picture.panel().curves.at(0).front.best.back()).toPoint());
    CHECK_FALSE(driver.find<QCheckBox>("Changed only").isChecked());
    REQUIRE(driver.rowsIn("Pairs") == 3);
    CHECK_THAT(driver.cell("Pairs", driver.find<QTableView>("Pairs").currentIndex().row(), "Load"), holds("c4"));

    driver.pick("X axis", "Median TT");
    driver.click("Logarithmic Y Axis");
    CHECK(picture.panel().axes.x == Metric::TtftP50);
    CHECK(picture.panel().fitted.y.log);
    driver.type("Limit 1 value", "100000");
    CHECK_THAT(verdictIn(driver), holds("no pair has interactivity"));
}

TEST_CASE("sides that differ in their engine are compared across it with one click", "[ui]")
{
    const TempFolder folder(
        {{"a.json", soundSweep(3)}, {"b.json", soundSweep(3, 0.5, {{"framework", str("sglang")}})}});
    WindowDriver driver({folder.path("a.json"), folder.path("b.json")});
    driver.chooseMenuItem("Compare");
    CHECK_THAT(verdictIn(driver), holds("Not comparable") && !holds("--"));
    driver.click("Pair across");
    CHECK_THAT(verdictIn(driver), holds("Regressed"));
}

TEST_CASE("each side has its own recipes, whose lines and requests the inspector shows", "[ui]")
{
    Files files{{"a.json", soundSweep(3)}, {"b.json", soundSweep(3, 0.5)}};
    for (const auto& [side, flags] : {std::pair("before/", ""), std::pair("after/", "--enforce-eager")}) {
        for (const auto& [path, text] : singleNode(script({}, flags), {"{tp: 4, ep: 4, conc-list: [1, 2, 4]}"})) {
            files[side + path] = text;
        }
    }
    const TempFolder folder(files);
    WindowDriver driver({folder.path("a.json"), folder.path("b.json")});
    driver.chooseMenuItem("Compare");
    CHECK_THAT(driver.textOf("Why"), holds("not recorded"));
    driver.click("Options");
    driver.type("Base recipes", QString::fromStdString(folder.path("nowhere")));
    CHECK_THAT(verdictIn(driver), holds("no such folder"));
    driver.type("Base recipes", QString::fromStdString(folder.path("before")));
    driver.click("Browse for Candidate recipes");
    driver.answerFileDialog(folder.path("after"));
    CHECK_THAT(driver.textOf("Why"), holds("enforce-eager") && holds("only for the candidate"));

    driver.clickRow("Pairs", 0);
    CHECK_THAT(driver.find<QPlainTextEdit>("Recipe lines that differ").toPlainText().toStdString(),
               holds("\n+") && holds("--enforce-eager"));
    driver.chooseMenuItem("Copy as Command");
    CHECK_THAT(clipboardText(), holds("--candidate-recipes " + folder.path("after")));
}

TEST_CASE("the latencies of a pair are overlaid, with their requests over time", "[ui]")
{
    const auto timed = [](const char* ttfts) {
        return timedResult({{"completed", "2"}, {"num_prompts", "2"}, {"ttfts", ttfts}, {"start_times", "[500, 503]"}});
    };
    const TempFolder folder({{"a/run.json", timed("[0.1, 0.2]")}, {"b/run.json", timed("[0.3, 0.9]")}});
    WindowDriver driver({folder.path("a"), folder.path("b")});
    driver.chooseMenuItem("Compare");
    driver.clickRow("Pairs", 0);
    driver.find<QTabWidget>("Pair inspector").setCurrentIndex(2);
    CHECK(driver.textOf("TTFT distribution") == "2 requests from 100 to 200 ms; 2 requests from 300 to 900 ms");
    CHECK(driver.textOf("Requests over time") == "2 runs, sent over 3 s, with a TTFT of up to 900 ms");
}

TEST_CASE("a pasted bug report is compared at once", "[ui]")
{
    WindowDriver driver({});
    QGuiApplication::clipboard()->setText(QString::fromStdString(sglangBlock() + sglangBlock("4097.00")));
    driver.chooseMenuItem("Paste Results");
    driver.settle();
    CHECK(driver.find<QLabel>("Verdict").isVisible());
    CHECK_THAT(verdictIn(driver), holds("Regressed:") && holds("-50.0%"));
    const ChartPanel& bars = driver.find<PanelPicture>("Overlaid fronts").panel();
    CHECK(bars.bars.at(0).change.text == "-50.0% worse");
    driver.click("Swap sides");
    CHECK_THAT(verdictIn(driver), holds("Improved:"));
}

TEST_CASE("one source says what a comparison needs, and still shows its arms", "[ui]")
{
    const TempFolder folder(
        Files{{"a.json", array({armRow("none", 4, 200, 1), armRow("mtp", 4, 300, 1), armRow("eagle", 4, 400, 1)})}});
    WindowDriver driver({folder.path()});
    driver.chooseMenuItem("Compare");
    CHECK_THAT(verdictIn(driver), holds("Open or paste another source"));
    auto& arms = driver.find<TableView>("Arms");
    CHECK(arms.isVisible());
    CHECK(arms.model()->rowCount() == 3);
}

TEST_CASE("two clicks on the History page compare two dates", "[ui]")
{
    std::vector<std::string> rows{soundApiRow(8, "2026-03-02", 0.1, {{"hardware", str("h200")}})};
    for (const auto& [date, speed] :
         {std::pair("2026-03-01", 1.0), std::pair("2026-03-02", 0.8), std::pair("2026-03-09", 1.0)}) {
        rows.insert(rows.end(), {soundApiRow(4, date, speed), soundApiRow(64, date, speed)});
    }
    const TempFolder folder(Files{{"rows.json", array(rows)}});
    WindowDriver driver({folder.path()});
    driver.chooseMenuItem("History");
    auto& picture = driver.find<PanelPicture>("History chart");
    CHECK(picture.panel().events.size() == 2);
    for (const std::size_t day : {1U, 0U}) {
        driver.clickAt(picture,
                       picture.drawing().frame().pixelOf(picture.panel().curves.at(0).front.best.at(day)).toPoint());
    }
    CHECK(driver.find<QLabel>("Verdict").isVisible());
    CHECK_THAT(verdictIn(driver), holds("Regressed:") && holds("-20.0% in 2 of 2 pairs"));
    CHECK_THAT(driver.comparison().base.name, holds("2026-03-01"));
}

TEST_CASE("a badge on a result opens its finding, which leads back to the run", "[ui]")
{
    const TempFolder folder(Files{{"a.json", array({soundResult(2), soundResult(32, 1, {{"num_prompts", "104"}})})}});
    WindowDriver driver({folder.path()});
    const Mark& mark = driver.chart().panels.at(0).curves.at(0).front.best.front();
    driver.clickAt(*driver.visiblePanels().at(0), driver.pixelOf(mark.x, mark.y) - QPoint(0, 10));
    CHECK_THAT(driver.find<QTextBrowser>("Finding details").toPlainText().toStdString(),
               holds("4 of 104 requests failed"));
    auto& runs = driver.find<TableView>("Runs of the finding");
    REQUIRE(runs.isVisible());
    runs.selectRow(0);
    driver.press(runs, Qt::Key_Return);
    CHECK(driver.window().explore().selected() == &mark.point());
}

TEST_CASE("the report is previewed, exported and copied from the page on show", "[ui]")
{
    const TempFolder folder({{"old.json", soundSweep(3)}, {"new.json", soundSweep(3, 0.8)}});
    WindowDriver driver({folder.path("old.json"), folder.path("new.json")});
    driver.chooseMenuItem("Copy as Markdown");
    CHECK_THAT(QGuiApplication::clipboard()->text().toStdString(), holds("No error found.") && !holds("<img"));

    driver.chooseMenuItem("Compare");
    driver.chooseMenuItem("Export for PR…");
    auto& preview = driver.find<QTextBrowser>("Preview");
    CHECK_THAT(preview.toPlainText().toStdString(), holds("Regressed:"));
    CHECK(!preview.loadResource(QTextDocument::ImageResource, QUrl("finch-1k-in-1k-out-light.png"))
               .value<QImage>()
               .isNull());
    driver.find<QPlainTextEdit>("Claims").setPlainText("It is slower");
    driver.find<QLineEdit>("Folder").setText(QString::fromStdString(folder.path("out")));
    driver.window().findChild<ReportDialog*>()->accept();
    driver.settle();
    CHECK_THAT(folder.read("out/report.md"),
               holds("**Claimed:** It is slower") && holds("sweepscope export new.json --base old.json --claim"));
    CHECK(!folder.read("out/finch-1k-in-1k-out-dark.png").empty());
}

} // namespace sweepscope::test
