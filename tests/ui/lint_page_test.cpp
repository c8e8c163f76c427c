#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/window_driver.h"
#include "ui/lint/editor_launch.h"

#include <QAbstractButton>
#include <QChar>
#include <QClipboard>
#include <QFile>
#include <QGuiApplication>
#include <QIODevice>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPolygonF>
#include <QTabWidget>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>
#include <QTreeWidgetItemIterator>

namespace sweepscope::test {
namespace {

Files twoFaults()
{
    return checkout({recipe("custom_tokenizer: <i>x</i>", "numa-bind: true"), recipe(), recipe()});
}

std::string details(WindowDriver& driver)
{
    return driver.find<QTextBrowser>("Finding details").toPlainText().toStdString();
}

std::string shownRows(WindowDriver& driver)
{
    QStringList rows;
    for (QTreeWidgetItemIterator item(&driver.find<QTreeWidget>("Findings"), QTreeWidgetItemIterator::NotHidden); *item;
         ++item) {
        rows << (*item)->text(0);
    }
    return rows.join(' ').toStdString();
}

} // namespace

TEST_CASE("a recipe tree opens on its first finding, whose text stays text", "[ui]")
{
    const TempFolder folder(twoFaults());
    WindowDriver driver({folder.path()});
    auto& findings = driver.find<QTreeWidget>("Findings");
    CHECK(findings.isVisible());
    CHECK_THAT(details(driver), holds("mixed-tokenizer") && holds("is <i>x</i> in a.yaml"));
    CHECK(driver.find<QPlainTextEdit>("Source").textCursor().block().text() == "  custom_tokenizer: <i>x</i>");
    driver.press(findings, Qt::Key_Down);
    CHECK_THAT(details(driver), holds("mixed-host-tuning"));
    CHECK(driver.window().findChild<QAbstractButton*>("findingsCount")->text() == "1 error, 1 warning");
}

TEST_CASE("search and severity filters narrow the tree", "[ui]")
{
    const TempFolder folder(twoFaults());
    WindowDriver driver({folder.path()});
    CHECK(shownRows(driver) == "finch-sweep 1k/1k mixed-tokenizer mixed-host-tuning");
    driver.click("Errors");
    CHECK(shownRows(driver) == "finch-sweep 1k/1k mixed-host-tuning");
    driver.click("Errors");
    driver.find<QLineEdit>("Search findings").setText("FINCH custom_tok");
    CHECK(shownRows(driver) == "finch-sweep 1k/1k mixed-tokenizer");
}

TEST_CASE("sweeps of one name are told apart by their folders, and each has only its own findings", "[ui]")
{
    Files files;
    for (const auto& [path, text] : twoFaults()) {
        files["new/" + path] = text;
    }
    for (const auto& [path, text] : checkout({recipe(), recipe()})) {
        files["old/" + path] = text;
    }
    std::string& old = files.at("old/" + masterPath);
    old = replaced(old, "v1.2.3", "latest");
    const TempFolder folder(files);
    const bool isOpenedAsOne = GENERATE(true, false);
    WindowDriver driver(isOpenedAsOne ? std::vector{folder.path()}
                                      : std::vector{folder.path() + "/new", folder.path() + "/old"});
    CHECK(shownRows(driver) ==
          "new: finch-sweep 1k/1k mixed-tokenizer mixed-host-tuning old: finch-sweep 1k/1k unpinned-version");
}

TEST_CASE("the matrix marks the odd cell, leads to its line, and is copied as Markdown", "[ui]")
{
    const TempFolder folder(twoFaults());
    WindowDriver driver({folder.path()});
    auto& matrix = driver.find<QTreeWidget>("Consistency matrix");
    CHECK(matrix.headerItem()->text(1) == "1, 2\na");
    CHECK(matrix.topLevelItem(1)->text(1) == "▲ true");
    CHECK(matrix.topLevelItem(1)->text(2) == "false (default)");
    CHECK_FALSE(matrix.topLevelItem(matrix.topLevelItemCount() - 1)->isExpanded());
    matrix.setCurrentItem(matrix.topLevelItem(1), 1);
    CHECK(driver.find<QPlainTextEdit>("Source").textCursor().block().text().trimmed() == "numa-bind: true");
    driver.click("Copy as Markdown");
    CHECK_THAT(QGuiApplication::clipboard()->text().toStdString(), holds("| NUMA binding | **true** ⚠ |"));
}

TEST_CASE("saving a file lints again and keeps the selection, even across a broken save", "[ui]")
{
    const TempFolder folder(twoFaults());
    WindowDriver driver({folder.path()});
    driver.press(driver.find<QTreeWidget>("Findings"), Qt::Key_Down);
    const auto save = [&](const std::string& text, const std::string& awaited) {
        folder.write(recipePath("a.yaml"), text);
        REQUIRE(QTest::qWaitFor([&] { return contains(shownRows(driver), awaited); }, 20'000));
    };
    save("a: [", "a.yaml");
    CHECK_THAT(details(driver), holds("finch-sweep 1k/1k"));
    save(recipe("use_chat_template: false", "numa-bind: true"), "mixed-chat-template");
    CHECK_THAT(details(driver), holds("warning mixed-host-tuning"));
}

TEST_CASE("a fix is previewed, copied, and applied only on confirmation", "[ui]")
{
    const TempFolder folder(twoFaults());
    WindowDriver driver({folder.path()});
    driver.find<QTabWidget>("Source and fix").setCurrentIndex(1);
    auto& preview = driver.find<QPlainTextEdit>("Fix preview");
    REQUIRE(QTest::qWaitFor([&preview] { return !preview.toPlainText().isEmpty(); }, 20'000));
    driver.click("Copy diff");
    CHECK_THAT(QGuiApplication::clipboard()->text().toStdString(), holds("-  custom_tokenizer: <i>x</i>\n"));

    const auto answer = [&driver](QMessageBox::StandardButton button) {
        driver.click("Apply…");
        driver.window().findChildren<QMessageBox*>().back()->button(button)->click();
        driver.settle();
    };
    answer(QMessageBox::Cancel);
    CHECK(folder.read(recipePath("a.yaml")) == twoFaults().at(recipePath("a.yaml")));
    answer(QMessageBox::Apply);
    CHECK(folder.read(recipePath("a.yaml")) == recipe("", "numa-bind: true"));
    CHECK(QTest::qWaitFor([&driver] { return shownRows(driver) == "finch-sweep 1k/1k mixed-host-tuning"; }, 20'000));
}

TEST_CASE("a broken front has a gap and a badge, which opens the finding", "[ui]")
{
    const TempFolder folder(joinedSweep());
    WindowDriver driver({folder.path()});
    PanelView& panel = *driver.visiblePanels().at(0);
    const QList<QPolygonF> line = frontLine(panel.panel().curves.at(0).front, panel.drawing().frame());
    REQUIRE(line.size() == 1);
    CHECK(line.front().front().toPoint() == driver.pixelOf(40, 600));

    driver.clickAt(panel, driver.pixelOf(20, 1000));
    CHECK_THAT(driver.find<QLabel>("Recipe").text().remove(QChar(0x200B)).toStdString(),
               holds("finch_fp8_h200.sh") && holds("mixed-chat-template"));
    driver.clickAt(panel, driver.pixelOf(30, 800));
    CHECK(driver.find<QTreeWidget>("Findings").isVisible());
    CHECK_THAT(details(driver), holds("error mixed-chat-template") && holds("3 open points"));
    CHECK_FALSE(driver.find<QTreeWidget>("Metrics").isVisible());
    driver.chooseMenuItem("Explore");
    CHECK(driver.find<QTreeWidget>("Metrics").isVisible());
}

TEST_CASE("an editor gets the file as one argument, with its line", "[ui]")
{
    qputenv("SWEEPSCOPE_EDITOR", "xterm -e vim +{line} {file}");
    CHECK(editorCommand("/a b/{line}.sh", {7, 3}).join('|') == "xterm|-e|vim|+7|/a b/{line}.sh");
    qputenv("SWEEPSCOPE_EDITOR", "/opt/code -r");
    CHECK(editorCommand("/a.yaml", {7, 3}).join('|') == "/opt/code|-r|--goto|/a.yaml:7:3");
    qunsetenv("SWEEPSCOPE_EDITOR");
}

TEST_CASE("Waive asks for a reason, and adds it to the config", "[ui]")
{
    Files files = twoFaults();
    files[".sweepscope.yaml"] = "# Ours\n";
    const TempFolder folder(files);
    WindowDriver driver({folder.path()});
    CHECK(driver.find<QLabel>("Coverage").text() == "Coverage of 6 points: 6 checked, 0 partly checked, 0 unchecked.");
    driver.find<QAbstractButton>("Waive").click();
    auto& reason = driver.find<QLineEdit>("Reason");
    QTest::keyClick(&reason, Qt::Key_Return);
    CHECK(reason.isVisible());
    QTest::keyClicks(&reason, "Same tokens");
    QTest::keyClick(&reason, Qt::Key_Return);
    CHECK(QTest::qWaitFor([&driver] { return contains(details(driver), "Waived: Same tokens"); }));
    CHECK_FALSE(driver.find<QAbstractButton>("Waive").isVisible());
    QFile config(QString::fromStdString(folder.path() + "/.sweepscope.yaml"));
    REQUIRE(config.open(QIODevice::ReadOnly));
    CHECK(config.readAll().startsWith("# Ours\nwaivers:\n  - rule: mixed-tokenizer\n"));
}

TEST_CASE("a finding on results, or on a script alone, is waived beside its file", "[ui]")
{
    const TempFolder folder({{"runs/a.csv", "model,conc,output_tput,tpot_p50_ms\nfinch,4,900,8\n"},
                             {"bench.sh", "vllm bench serve --max-concurrency 64 --num-prompts 8\n"}});
    WindowDriver driver({folder.path() + GENERATE("/runs", "/bench.sh")});
    driver.window().findChild<QAbstractButton*>("findingsCount")->click();
    driver.find<QAbstractButton>("Waive").click();
    QTest::keyClicks(&driver.find<QLineEdit>("Reason"), "Known\r");
    CHECK(QTest::qWaitFor([&driver] { return contains(details(driver), "Waived: Known"); }));
}

} // namespace sweepscope::test
