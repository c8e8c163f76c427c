#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/window_driver.h"

#include <QTest>

namespace sweepscope::test {
namespace {

TEST_CASE("a table is searched, and its selected rows are copied as text, CSV or Markdown", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({folder.path()});
    auto& table = driver.find<TableView>("Points");
    driver.type("Search Details", "h200 8K");
    REQUIRE(driver.rowsIn("Points") == 3);
    driver.clickRow("Points", 0);
    driver.clickRow("Points", 2, Qt::ShiftModifier);
    REQUIRE(table.chosenRows().size() == 3);
    driver.type("Search Details", "");
    table.sortByColumn(columnHeaded(table, "Concurrency"), Qt::AscendingOrder);

    driver.press(table, Qt::Key_C, Qt::ControlModifier);
    CHECK(split(clipboardText(), "\n").size() == 4);
    driver.chooseFrom("Columns of Details", "Status");
    driver.chooseFrom("Copy from Details", "Copy Rows as CSV");
    CHECK_THAT(clipboardText(),
               holds("Series,Workload,Concurrency,") && holds("\nH200 vllm FP8,8k/1k,4,50,400") && !holds("1k/1k"));
    driver.chooseFrom("Copy from Details", "Copy Rows as Markdown");
    CHECK_THAT(clipboardText(), holds("| H200 vllm FP8 | 8k/1k | 64 | 20 | 1,000 |"));
}

TEST_CASE("a long table is sorted and searched off the GUI thread", "[ui]")
{
    TableView table("Long");
    table.setRows(
        {{"Number"}, 5000, [](std::size_t row, std::size_t /*column*/) { return Cell::of(static_cast<double>(row)); }});
    table.sortByColumn(0, Qt::DescendingOrder);
    table.setSearch("77");
    CHECK(table.isComputing());
    REQUIRE(QTest::qWaitFor([&table] { return !table.isComputing(); }, 20'000));
    CHECK(table.model()->index(0, 0).data() == "4,977");
}

TEST_CASE("text is cut before columns are put away, and those that the user asked for stay", "[ui]")
{
    std::vector<ColumnNeeds> columns{{300, 100}, {50, 50}, {50, 50}, {80, 80}, {80, 80}};
    CHECK(fitColumns(columns, 1000) == std::vector{388, 138, 138, 168, 168});
    CHECK(fitColumns(columns, 400) == std::vector{140, 50, 50, 80, 80});
    CHECK(fitColumns(columns, 300) == std::vector{120, 50, 50, 80, 0});
    columns.back().isWanted = true;
    CHECK(fitColumns(columns, 300) == std::vector{120, 50, 50, 0, 80});
}

} // namespace
} // namespace sweepscope::test
