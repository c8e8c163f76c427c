#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/window_driver.h"
#include "ui/explore/explore_page.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QCoreApplication>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QMouseEvent>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTableView>
#include <QTest>
#include <QToolTip>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace sweepscope::test {
namespace {

} // namespace

TEST_CASE("a facet filters the charts and the table, and recounts the others", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    const auto& table = driver.find<QTableView>("Points");
    const QAbstractItemModelTester tester(table.model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    CHECK(driver.facet("H200").text(1) == "6");
    driver.tickFacet("8k/1k");
    CHECK(driver.visiblePanels().size() == 1);
    CHECK(table.model()->rowCount() == 4);
    CHECK(driver.facet("H200").text(1) == "3");
    CHECK(driver.facet("1k/1k").text(1) == "4");
    driver.tickFacet("8k/1k");
    CHECK(driver.visiblePanels().size() == 2);
}

TEST_CASE("picking an axis recomputes the fronts, and a log switch rescales them", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    const auto panel = [&]() -> const ChartPanel& { return driver.visiblePanels().at(0)->panel(); };
    CHECK(panel().curves.at(1).front.best.size() == 2);
    driver.pick("X axis", "Median TT");
    CHECK(panel().axes.x == Metric::TtftP50);
    CHECK(panel().curves.at(0).front.best.size() == 3);
    CHECK_THAT(panel().caveats.at(0).text, holds("1 point left out: no ttft_p50_ms"));
    driver.click("Logarithmic Y Axis");
    CHECK(driver.visiblePanels().at(0)->drawing().frame().view.y.log);
}

TEST_CASE("an axis offers a metric that only one point has, and none that no point has", "[ui]")
{
    const TempFolder folder(Files{{"runs.csv", "hardware,concurrency,tput_per_gpu,median_tpot_ms,p99_ttft_ms\n"
                                               "h200,4,100,10,\n"
                                               "h200,8,180,12,90\n"}});
    WindowDriver driver({folder.path()});
    const auto& box = driver.find<QComboBox>("X axis");
    const auto offers = [&box](Metric metric) { return box.findData(static_cast<int>(metric)) >= 0; };
    CHECK(offers(Metric::TpotP50));
    CHECK(offers(Metric::TtftP99));
    CHECK_FALSE(offers(Metric::TtftP50));
}

TEST_CASE("a click on a point selects its row and fills the inspector", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    driver.clickAt(*driver.visiblePanels().at(0), driver.pixelOf(40, 300));
    const auto& table = driver.find<QTableView>("Points");
    const int row = table.selectionModel()->selectedRows().value(0).row();
    CHECK(driver.cell("Points", row, "Concurrency") == "8");
    CHECK(driver.cell("Points", row, "Status") == "dominated");

    auto& metrics = driver.find<QTreeWidget>("Metrics");
    REQUIRE(metrics.isVisible());
    QTreeWidgetItem* item = metrics.findItems("Median TPOT", Qt::MatchRecursive).value(0);
    REQUIRE(item);
    CHECK(item->text(1) == "25");
    metrics.setCurrentItem(item);
    CHECK_THAT(driver.find<QLabel>("Origin of the value").text().toStdString(), holds("median_tpot x 1000"));

    auto& record = driver.find<QPlainTextEdit>("Source record");
    driver.find<QTabWidget>("Inspector").setCurrentWidget(&record);
    CHECK(QTest::qWaitFor([&] { return record.toPlainText().contains("\"conc\": 8"); }, 60'000));
}

TEST_CASE("the selection outlives a reload, but not a filter that hides it", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    const ExploreState& state = driver.window().explore();
    driver.clickAt(*driver.visiblePanels().at(0), driver.pixelOf(20, 1000));
    driver.chooseMenuItem("Reload");
    REQUIRE(state.selected());
    CHECK(state.selected()->figures[Metric::Concurrency] == 64);
    driver.press(*driver.visiblePanels().at(0), Qt::Key_Right);
    CHECK(state.selected()->figures[Metric::Concurrency] == 4);
    driver.tickFacet("B200");
    CHECK_FALSE(state.selected());
}

TEST_CASE("the table sorts by value with the missing last, and selects for the chart", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    auto& table = driver.find<QTableView>("Points");
    const QAbstractItemModelTester tester(table.model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    QHeaderView& header = *table.horizontalHeader();
    driver.clickAt(*header.viewport(),
                   {header.sectionViewportPosition(columnHeaded(table, "Total throughput per")) + 20, 5});
    CHECK(driver.cell("Points", 0, "Total throughput per") == "300");
    CHECK(driver.cell("Points", 7, "Total throughput per") == "1,500");

    driver.clickAt(*table.viewport(), {20, 5});
    REQUIRE(driver.window().explore().selected());
    CHECK(driver.window().explore().selected()->figures[Metric::TotalTputPerGpu] == 300);
    for (const auto order : {Qt::AscendingOrder, Qt::DescendingOrder}) {
        table.sortByColumn(columnHeaded(table, "Median TTFT"), order);
        CHECK(driver.cell("Points", 7, "Median TTFT") == "–");
    }
    CHECK(driver.cell("Points", table.selectionModel()->selectedRows().value(0).row(), "Total throughput per") ==
          "300");
}

TEST_CASE("two selected points are shown side by side", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    driver.clickAt(*driver.visiblePanels().at(0), driver.pixelOf(20, 1000));
    driver.clickAt(*driver.visiblePanels().at(0), driver.pixelOf(50, 400), Qt::ControlModifier);

    CHECK(driver.find<TableView>("Points").chosenRows().size() == 2);
    CHECK(driver.cell("Metrics of the pair", 0, "First") == "20");
    CHECK(driver.cell("Metrics of the pair", 0, "Change") == "+150.0%");
    CHECK(driver.cell("Differences of the pair", 0, "Setting") == "concurrency");
    driver.click("Clear the selection");
    CHECK_FALSE(driver.find<QWidget>("Inspector panel").isVisible());
}

TEST_CASE("points are grouped by any label, tag or source", "[ui]")
{
    const std::string headings = "hardware,concurrency,tput_per_gpu,median_tpot_ms,rack\n";
    const TempFolder folder({{"one/a.csv", headings + "h200,4,100,10,left\nb200,8,180,12,right\n"},
                             {"two/a.csv", headings + "h200,16,300,20,left\n"}});
    WindowDriver driver({folder.path("one"), folder.path("two")});
    const auto legend = [&driver] {
        std::vector<std::string> names;
        std::ranges::transform(driver.chart().legend, std::back_inserter(names), &LegendEntry::name);
        return join(names, ", ");
    };
    driver.chooseFrom("Group by", "Source");
    CHECK(legend() == "one, two");
    driver.chooseFrom("Group by", "Rack");
    CHECK(driver.chart().legend.size() == 3);
    driver.chooseFrom("Group by", "Source");
    CHECK(legend() == "rack=left, rack=right");
    driver.chooseFrom("Group by", "Everything");
    CHECK_THAT(legend(), holds("B200"));
}

TEST_CASE("hovering a point shows its figures", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    const QPoint pixel = driver.pixelOf(20, 1000);
    QMouseEvent move(QEvent::MouseMove, pixel, pixel, Qt::NoButton, Qt::NoButton, {});
    QCoreApplication::sendEvent(driver.visiblePanels().at(0), &move);
    CHECK_THAT(QToolTip::text().toStdString(), holds("H200 vllm FP8") && holds("1,000") && holds("TP4"));
    QToolTip::hideText();
}

TEST_CASE("an entry of the list isolates its series until it is clicked again", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    auto& list = driver.find<QListWidget>("Series");
    CHECK(list.item(0)->text() == "B200");
    driver.clickRow("Series", 0);
    CHECK(driver.chart().points.size() == 2);
    driver.clickRow("Series", 0);
    CHECK(driver.chart().points.size() == 8);

    driver.type("Search series", "h2 vllm");
    CHECK(list.isRowHidden(0));
    driver.clickRow("Series", 1);
    CHECK(driver.chart().points.size() == 6);
    driver.click("Show all series");
    CHECK(driver.chart().legend.size() == 2);
}

TEST_CASE("a panel is enlarged, and Escape shows all again", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    const int width = driver.visiblePanels().at(0)->width();
    driver.click("Enlarge panel");
    REQUIRE(driver.visiblePanels().size() == 1);
    CHECK(driver.visiblePanels().at(0)->width() > 2 * width);
    driver.press(driver.window(), Qt::Key_Escape);
    CHECK(driver.visiblePanels().size() == 2);
}

TEST_CASE("of many panels only those in sight are made, and a selection brings its own there", "[ui]")
{
    std::vector<std::string> rows;
    for (int model = 100; model < 400; ++model) {
        rows.push_back(rowAt(20, 1000, 8, {{"infmax_model_prefix", str("m" + std::to_string(model))}}));
    }
    const TempFolder folder(Files{{"rows.json", array(rows)}});
    WindowDriver driver({folder.path()});
    driver.chooseMenuItem("Explore");
    const auto isInSight = [&driver](const std::string& model) {
        return std::ranges::any_of(driver.visiblePanels(), [&model](const PanelView* view) {
            return view->panel().key.model.text() == model && !view->visibleRegion().isEmpty();
        });
    };
    CHECK(driver.visiblePanels().size() < 30);
    CHECK(isInSight("m100"));
    driver.window().explore().select({driver.chart().points.back()});
    driver.settle();
    CHECK(isInSight("m399"));
    CHECK_FALSE(isInSight("m100"));
    CHECK(driver.visiblePanels().size() < 30);

    // Other rows keep the place.
    driver.window().explore().select({driver.chart().points.at(150)});
    for (const QSize size : {QSize(1200, 700), QSize(1900, 1200)}) {
        driver.window().resize(size);
        driver.settle();
        CHECK(isInSight("m250"));
    }
}

TEST_CASE("Ctrl+Tab passes over the tabs that are hidden", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    auto* tabs = &driver.find<QTabWidget>("Details");
    for (const char* expected : {"Best", "Points"}) {
        QTest::keyClick(tabs, Qt::Key_Tab, Qt::ControlModifier);
        CHECK(tabs->tabText(tabs->currentIndex()).startsWith(expected));
    }
}

TEST_CASE("a panel zooms and pans by itself, until its axes change", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    PanelView& view = *driver.visiblePanels().at(0);
    const auto xRange = [&] { return view.drawing().frame().view.x.positions; };
    driver.drag(view, driver.pixelOf(30, 900), driver.pixelOf(60, 200), Qt::ShiftModifier);
    CHECK(std::round(xRange().low) == 30);
    CHECK(std::round(xRange().high) == 60);
    driver.drag(view, driver.pixelOf(50, 500), driver.pixelOf(40, 500));
    CHECK(std::round(xRange().low) == 40);

    const double span = xRange().span();
    QWheelEvent wheel(view.rect().center(), {}, {}, {0, 120}, Qt::NoButton, Qt::ControlModifier, Qt::NoScrollPhase,
                      false);
    QCoreApplication::sendEvent(&view, &wheel);
    CHECK(xRange().span() < span);
    CHECK(driver.visiblePanels().at(1)->drawing().frame().view.x.positions.low == 0);

    driver.tickFacet("H200");
    CHECK(xRange().low > 0);
    driver.pick("X axis", "Median TT");
    CHECK(xRange().low == 0);
}

TEST_CASE("the read-off line is typed or dragged, and never extrapolates", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    driver.click("Read-off Line");
    auto& value = driver.find<QDoubleSpinBox>("Read-off value");
    value.selectAll();
    QTest::keyClicks(&value, "35");
    driver.press(value, Qt::Key_Return);

    CHECK(driver.cell("Read-off values", 0, "Front") == "H200 vllm FP8");
    CHECK(driver.cell("Read-off values", 0, "Total") == "~634");
    CHECK(driver.cell("Read-off values", 1, "Total") == "outside its range");

    driver.drag(*driver.visiblePanels().at(0), driver.pixelOf(35, 1200), driver.pixelOf(60, 1200));
    CHECK(std::round(value.value()) == 60);
    CHECK(driver.cell("Read-off values", 0, "Total") == "outside its range");
}

} // namespace sweepscope::test
