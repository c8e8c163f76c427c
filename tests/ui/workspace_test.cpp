#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/text_fixtures.h"
#include "tests/support/window_driver.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QFile>
#include <QFileInfo>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace sweepscope::test {
namespace {

TEST_CASE("the next launch comes back to the same sources, view and selection", "[ui]")
{
    const TempFolder folder(twoPanels());
    const TempFolder settings;
    WindowView before;
    {
        WindowDriver driver({folder.path()}, settings.path("s.ini"));
        driver.tickFacet("H200");
        driver.type("Limit 1 value", "30");
        driver.click("Logarithmic Y Axis");
        driver.chooseFrom("Group by", "Hardware");
        driver.clickRow("Series", 0);
        driver.clickAt(*driver.visiblePanels().at(0), driver.pixelOf(50, 400));
        driver.press(*driver.visiblePanels().at(0), Qt::Key_Plus);
        driver.press(*driver.visiblePanels().at(0), Qt::Key_Return);
        before = driver.window().workspace().view();
        REQUIRE(before.selection.points.size() == 1);
    }
    WindowDriver driver({}, settings.path("s.ini"));
    CHECK((driver.window().workspace().view() == before));
    REQUIRE(driver.visiblePanels().size() == 1);
    CHECK(driver.visiblePanels().at(0)->drawing().xTitle().contains("zoomed"));
    CHECK(driver.facet("H200").checkState(0) == Qt::Checked);
    CHECK(driver.find<QLineEdit>("Limit 1 value").text() == "30");
    CHECK_THAT(driver.textOf("Selected point"), holds("concurrency 4"));
    CHECK_FALSE(QFileInfo(QString::fromStdString(settings.path("s-workspace.json"))).permission(QFile::ReadOther));
}

TEST_CASE("pastes, their labels, a comparison and an edited plan outlast a restart, and other work between", "[ui]")
{
    const TempFolder settings;
    const TempFolder other(twoPanels());
    {
        WindowDriver driver({}, settings.path("s.ini"));
        driver.paste(sglangBlock());
        driver.paste(sglangBlock("4097.00"));
        driver.chooseMenuItem("Describe Source…");
        driver.find<QLineEdit>("Model").setText("finch");
        driver.acceptDialog();
        driver.click("Swap sides");
        driver.chooseMenuItem("Runs");
        driver.find<QPlainTextEdit>("Plan").setPlainText("name: mine\n");
        driver.chooseMenuItem("Compare");
    }
    const bool isInterrupted = GENERATE(false, true);
    WindowDriver driver(isInterrupted ? std::vector{other.path()} : std::vector<std::string>(), settings.path("s.ini"));
    if (isInterrupted) {
        CHECK(driver.chart().points.size() == 8);
        driver.chooseMenuItem("Reopen Earlier Workspace");
    }
    CHECK_THAT(driver.textOf("Verdict"), holds("Improved") && holds("+100.0%"));
    CHECK(driver.comparison().base.points.at(0)->label(Label::Model).text() == "finch");
    driver.chooseMenuItem("Runs");
    CHECK(driver.find<QPlainTextEdit>("Plan").toPlainText() == "name: mine\n");
}

TEST_CASE("a source that has gone is named, and the rest still opens", "[ui]")
{
    const TempFolder folder({{"kept.json", soundSweep(2)}, {"lost.json", soundSweep(3, 2)}});
    const TempFolder settings;
    CHECK(WindowDriver({folder.path("kept.json"), folder.path("lost.json")}, settings.path("s.ini"))
              .chart()
              .points.size() == 5);
    std::filesystem::remove(folder.path("lost.json"));

    WindowDriver driver({}, settings.path("s.ini"));
    CHECK(driver.chart().points.size() == 2);
    CHECK_THAT(driver.textOf("Sources that have gone"), holds(folder.path("lost.json")));
    driver.click("Dismiss");
    CHECK(driver.window().workspace().request().paths.size() == 1);
}

TEST_CASE("a workspace that cannot be read is told of and kept", "[ui]")
{
    const std::string text = GENERATE("{\"format\": ", R"({"format": "sweepscope-workspace", "schema": 99})");
    const TempFolder settings(Files{{"s-workspace.json", text}});
    WindowDriver driver({}, settings.path("s.ini"));
    CHECK_THAT(driver.textOf("Sources that have gone"), holds("was not opened"));
    CHECK(settings.read("s-workspace-unread.json") == text);
}

TEST_CASE("Back and Forward step through views, but not through zooms or selections", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    CHECK_FALSE(driver.find<QAbstractButton>("Back").isEnabled());
    driver.tickFacet("B200");
    driver.clickRow("Points", 0);
    driver.press(*driver.visiblePanels().at(0), Qt::Key_Plus);
    driver.click("Lint");

    driver.press(driver.window(), Qt::Key_Left, Qt::AltModifier);
    CHECK(driver.page() == PageId::Explore);
    CHECK(driver.window().explore().selected() != nullptr);
    driver.click("Back");
    CHECK(driver.chart().points.size() == 8);
    CHECK(driver.facet("B200").checkState(0) == Qt::Unchecked);
    driver.click("Forward");
    CHECK(driver.chart().points.size() == 2);
    driver.click("History");
    CHECK_FALSE(driver.find<QAbstractButton>("Forward").isEnabled());
}

TEST_CASE("a snapshot saved on the Compare page opens as that comparison, with its claims in sight", "[ui]")
{
    const TempFolder folder({{"old.json", soundSweep(4)}, {"new.json", soundSweep(4, 0.8)}});
    const TempFolder out;
    std::string summary;
    {
        WindowDriver driver({folder.path("old.json"), folder.path("new.json")});
        driver.chooseMenuItem("Compare");
        driver.click("Swap sides");
        driver.click("Logarithmic X Axis");
        summary = driver.comparison().summary();
        driver.chooseMenuItem("Save Snapshot…");
        driver.find<QPlainTextEdit>("Claims").setPlainText("The revert is faster");
        driver.acceptDialog();
        driver.answerFileDialog(out.path("s"));
    }
    WindowDriver driver({out.path("s.sweep.json")});
    CHECK(driver.page() == PageId::Compare);
    CHECK(driver.comparison().summary() == summary);
    CHECK(driver.find<QComboBox>("Base source").currentText() == "new.json");
    CHECK(driver.find<PanelPicture>("Overlaid fronts").panel().fitted.x.log);
    CHECK(driver.find<QLabel>("Claims of the snapshot").isVisible());
    CHECK(driver.textOf("Claims of the snapshot") == "Claimed: The revert is faster");
    CHECK(driver.chart().legend.size() == 2);
}

} // namespace
} // namespace sweepscope::test
