#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/eval_fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemModel>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTabWidget>
#include <QTableView>
#include <QTest>
#include <QTreeWidget>

namespace sweepscope::test {
namespace {

std::string bestAnswerIn(WindowDriver& driver)
{
    return driver.find<QLabel>("Best answer").text().toStdString();
}

Files answerFiles()
{
    return {{"rows.json", array({rowAt(40, 2000, 32, {{"p99_ttft", "1"}}), rowAt(55, 1500, 16, {{"p99_ttft", "9"}}),
                                 rowAt(60, 1000, 8, {{"p99_ttft", "1"}})})},
            {"evals.json", evalRow(0.95)}};
}

} // namespace

TEST_CASE("typed limits fade points, and the Best tab ranks the rest at the user's prices", "[ui]")
{
    const TempFolder folder(answerFiles());
    const TempFolder settings;
    {
        WindowDriver driver({folder.path()}, settings.path("a.ini"));
        driver.type("Limit 1 value", "50");
        driver.type("Limit 2 value", "soon");
        CHECK_THAT(driver.find<QLabel>("Fault in a limit").text().toStdString(), holds("should be a number"));
        driver.type("Limit 2 value", "2 s");
        CHECK(driver.chart().panels.at(0).curves.at(0).front.dominated.size() == 2);
        CHECK(driver.find<QTableView>("Ranking").isVisible());
        CHECK(driver.find<QTableView>("Ranking").model()->rowCount() == 1);

        driver.type("Requests a second to serve", "100");
        CHECK_THAT(bestAnswerIn(driver), holds("concurrency 8, at $0.339 a million tokens. 100 req/s take"));
        driver.click("Prices…");
        driver.pick("Listed prices", "Rented");
        CHECK(driver.find<QLineEdit>("H200").placeholderText() == "2.90");
        driver.type("H200", "3.6");
        CHECK_THAT(bestAnswerIn(driver), holds("at $1 a million tokens"));
        CHECK_THAT(driver.textOf("Method of the ranking"), holds("set by the user"));

        driver.click("Clear filters");
        CHECK(driver.find<QLineEdit>("Limit 1 value").text().isEmpty());
        CHECK(driver.find<QTableView>("Ranking").model()->rowCount() == 3);
    }
    WindowDriver again({folder.path()}, settings.path("a.ini"));
    CHECK(again.chart().points.at(0)->figures[Metric::CostPerMtok].value_or(0) == about(0.5));
}

TEST_CASE("a ranked row selects its point, whose inspector shows the score of its deployment", "[ui]")
{
    const TempFolder folder(answerFiles());
    WindowDriver driver({folder.path()});
    CHECK(driver.find<QTableView>("Evals").model()->rowCount() == 1);
    driver.type("Limit 1 value", "50");
    driver.clickRow("Ranking", 0);
    REQUIRE(driver.window().explore().selected() != nullptr);
    CHECK(driver.window().explore().selected()->figures[Metric::Concurrency] == 16);
    CHECK(driver.find<QTreeWidget>("Metrics").topLevelItem(0)->child(0)->text(1) == "95.0% ± 0.6");

    driver.pick("Y axis", "Accuracy");
    const ChartPanel& panel = driver.chart().panels.at(0);
    CHECK(panel.curves.at(0).front.best.at(0).yRange.span() == about(2 * std::sqrt(0.95 * 0.05 / 1319)));
    CHECK(panel.fitted.y.positions.low > 0.9);
}

TEST_CASE("a limit is applied without Enter", "[ui]")
{
    const TempFolder folder(answerFiles());
    WindowDriver driver({folder.path()});
    QTest::keyClicks(&driver.find<QLineEdit>("Limit 1 value"), "58");
    CHECK(QTest::qWaitFor([&driver] { return driver.chart().panels.at(0).curves.at(0).front.best.size() == 1; }));
}

TEST_CASE("what was entered is not applied again after the pause, which would undo the user's next step", "[ui]")
{
    int timesApplied = 0;
    QLineEdit field;
    whenTyped(field, field, [&timesApplied] { ++timesApplied; });
    QTest::keyClicks(&field, "58");
    QTest::keyClick(&field, Qt::Key_Return);
    QTest::qWait(500);
    CHECK(timesApplied == 1);
}

TEST_CASE("the Goodput dialog gives runs with each request their goodput", "[ui]")
{
    const TempFolder folder(
        {{"run.json", timedResult({{"completed", "2"}, {"num_prompts", "2"}, {"ttfts", "[0.1, 0.9]"}})}});
    WindowDriver driver({folder.path()});
    driver.find<QTabWidget>("Details").setCurrentIndex(1);
    driver.click("Goodput…");
    driver.type("TTFT", "500");
    CHECK(driver.chart().points.at(0)->figures[Metric::SloAttainment] == 0.5);
}

TEST_CASE("History opens on the largest lasting shift, and Compare shows accuracy", "[ui]")
{
    WindowDriver demo({std::string(demoPath)});
    demo.chooseMenuItem("History");
    const QAbstractItemModel& shifts = *demo.find<QTableView>("Lasting shifts").model();
    REQUIRE(shifts.rowCount() == 1);
    CHECK(shifts.index(0, 1).data() == "2026-03-11");

    const TempFolder folder({{"main/rows.json", soundSweep(5)},
                             {"main/evals.json", evalRow(0.95)},
                             {"pr/rows.json", soundSweep(5, 1.2)},
                             {"pr/evals.json", evalRow(0.12)}});
    WindowDriver driver({folder.path("main"), folder.path("pr")});
    driver.chooseMenuItem("Compare");
    CHECK_THAT(driver.find<QLabel>("Verdict").text().toStdString(), holds("Mixed") && holds("accuracy fell"));
    CHECK(driver.find<QTableView>("Accuracy").model()->rowCount() == 1);
}

} // namespace sweepscope::test
