#include "tests/support/catch.h"
#include "tests/support/window_driver.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QCoreApplication>
#include <QDockWidget>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QFileInfo>
#include <QGuiApplication>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QProgressBar>
#include <QScrollBar>
#include <QSettings>
#include <QTableView>
#include <QTest>
#include <QTextBrowser>
#include <QThreadPool>
#include <QTreeWidget>
#include <QUrl>

namespace sweepscope::test {
namespace {

std::string visibleLabels(const QWidget& window)
{
    std::string text;
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        text += label->isVisible() ? label->text().toStdString() + "\n" : "";
    }
    return text;
}

} // namespace

TEST_CASE("the empty window says what to do, and opens the demo", "[ui]")
{
    WindowDriver driver({});
    CHECK_THAT(visibleLabels(driver.window()), holds("Drop benchmark results here"));
    CHECK_THROWS(driver.chooseMenuItem("Copy Chart"));
    driver.chooseMenuItem("Open Demo");
    CHECK(driver.visiblePanels().size() == 3);
    CHECK_THAT(visibleLabels(driver.window()), !holds("Drop benchmark"));
    driver.click("Demo data: the accelerators are invented and the figures are illustrative.");
    CHECK(driver.find<QTextBrowser>("Caveats in full").toPlainText().contains("illustrative"));
    driver.find<QTextBrowser>("Caveats in full").close();
    driver.chooseMenuItem("Close All");
    CHECK(driver.visiblePanels().empty());
}

TEST_CASE("no page of the demo needs more than 1280 by 720, or sideways scrolling", "[ui]")
{
    WindowDriver driver({});
    CHECK_FALSE(driver.find<QTreeWidget>("Filters").isVisible());
    driver.chooseMenuItem("Open Demo");
    driver.clickRow("Points", 0);
    for (const char* page : {"Overview", "Explore", "Compare", "History", "Lint", "Runs"}) {
        CAPTURE(page);
        driver.click(page);
        CHECK(driver.window().size() == QSize(1280, 720));
        for (const QAbstractItemView* view : driver.window().findChildren<QAbstractItemView*>()) {
            CAPTURE(view->accessibleName().toStdString());
            CHECK_FALSE(view->horizontalScrollBar()->isVisible());
        }
    }
}

TEST_CASE("results open by dialog and replace the demo", "[ui]")
{
    const TempFolder folder(twoPanels());
    WindowDriver driver({":/demo"});
    driver.chooseMenuItem("Open Files…");
    driver.answerFileDialog(folder.path("agg.json"));
    CHECK(driver.chart().points.size() == 8);
    CHECK(driver.window().windowTitle().startsWith("agg.json"));
}

TEST_CASE("a dropped folder is added to what is open, and can be closed again", "[ui]")
{
    const TempFolder first(twoPanels());
    const TempFolder second(Files{{"r.json", vllmResult()}});
    WindowDriver driver({first.path()});
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(second.path()))});
    QDragEnterEvent enter({400, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QDropEvent drop({400, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(&driver.window(), &enter);
    QCoreApplication::sendEvent(&driver.window(), &drop);
    driver.settle();
    CHECK(drop.dropAction() == Qt::CopyAction);
    CHECK(driver.chart().points.size() == 9);

    auto& sources = driver.find<QTreeWidget>("Open sources");
    driver.clickAt(*sources.viewport(), {20, 5});
    driver.chooseMenuItem("Close Source");
    CHECK(driver.chart().points.size() == 1);
}

TEST_CASE("recent paths, layout and theme are remembered", "[ui]")
{
    const TempFolder folder(twoPanels());
    const TempFolder settings;
    {
        WindowDriver first({folder.path("agg.json")}, settings.path("s.ini"));
        first.chooseMenuItem("Dark");
        first.chooseMenuItem("Filters");
        first.chooseMenuItem("Close All");
    }
    WindowDriver driver({}, settings.path("s.ini"));
    CHECK(&Theme::of(driver.window().palette()) == &Theme::dark());
    driver.click("Open " + QFileInfo(QString::fromStdString(folder.path("agg.json"))).canonicalFilePath());
    CHECK_FALSE(driver.find<QTreeWidget>("Filters").isVisible());
    CHECK(driver.visiblePanels().size() == 2);

    const auto surface = [&] { return driver.visiblePanels().at(0)->grab().toImage().pixelColor(6, 100); };
    CHECK(surface() == Theme::dark().surface);
    driver.chooseMenuItem("Light");
    CHECK(surface() == Theme::light().surface);
}

TEST_CASE("a load shows progress, and Cancel keeps what was open", "[ui]")
{
    const TempFolder first(twoPanels());
    const TempFolder second(Files{{"r.json", vllmResult()}});
    WindowDriver driver({first.path()});
    driver.window().workspace().open({second.path()});
    // The result can only arrive through the event loop, which has not run since.
    CHECK(driver.find<QProgressBar>("Loading progress").isVisible());
    driver.find<QAbstractButton>("Cancel loading").click();
    driver.settle();
    CHECK_FALSE(driver.find<QProgressBar>("Loading progress").isVisible());
    driver.chooseMenuItem("Reload");
    CHECK(driver.chart().points.size() == 8);
}

TEST_CASE("a window may be destroyed while it loads", "[ui]")
{
    const TempFolder folder(twoPanels());
    QSettings settings(QString::fromStdString(folder.path("s.ini")), QSettings::IniFormat);
    auto window = std::make_unique<MainWindow>(settings, LoadRequest{{folder.path()}, Wanted::Both, {}, {}});
    CHECK(window->workspace().loader().isLoading());
    window.reset();
    CHECK(QThreadPool::globalInstance()->waitForDone(60'000));
    QTest::qWait(10);
}

TEST_CASE("an unreadable file is shown with its cause beside the others' charts", "[ui]")
{
    const TempFolder folder(twoPanels());
    folder.write("cut.json", "{\"hw\": ");
    // A fresh one would be waited for.
    std::filesystem::last_write_time(folder.path("cut.json"),
                                     std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    WindowDriver driver({folder.path()});
    CHECK(driver.visiblePanels().size() == 2);
    CHECK_THAT(driver.textOf("Caveats"), holds("1 file could not be read"));

    driver.window().findChild<QAbstractButton*>("problemsCount")->click();
    driver.settle();
    CHECK(driver.find<QTableView>("Problems").isVisible());
    CHECK_THAT(driver.cell("Problems", 0, "File"), holds("cut.json"));
    CHECK(driver.cell("Problems", 0, "Line") == "1");
    CHECK_THAT(driver.cell("Problems", 0, "Cause"), holds("this JSON record is cut short"));
}

TEST_CASE("the chart is copied and saved as it is shown", "[ui]")
{
    const TempFolder folder(twoPanels());
    const TempFolder out;
    WindowDriver driver({folder.path()});
    driver.tickFacet("8k/1k");
    driver.press(driver.window(), Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    CHECK(QGuiApplication::clipboard()->image().width() > 1000);

    driver.chooseMenuItem("Save Chart As…");
    driver.answerFileDialog(out.path("chart.svg"));
    CHECK_THAT(out.read("chart.svg"),
               holds("8k in / 1k out") && holds("Filtered to workload 8k/1k") && !holds("1k in / 1k out"));
}

TEST_CASE("on every page the Tab key reaches every control, and each has a name for screen readers", "[ui]")
{
    WindowDriver driver({":/demo"});
    driver.clickRow("Points", 0);
    for (const Qt::Key key : {Qt::Key_4, Qt::Key_5, Qt::Key_6, Qt::Key_7, Qt::Key_8, Qt::Key_9}) {
        CAPTURE(key - Qt::Key_0);
        const PageId before = driver.page();
        driver.press(driver.window(), key, Qt::ControlModifier);
        CHECK(driver.page() != before);
        std::set<const QWidget*> reached;
        for (int step = 0; step < 150; ++step) {
            QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : &driver.window(), Qt::Key_Tab);
            reached.insert(QApplication::focusWidget());
        }
        for (const QWidget* widget : driver.window().findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool takesFocus = widget->isVisible() && widget->isEnabled() &&
                                    (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr;
            if (takesFocus) {
                CAPTURE(widget->metaObject()->className(), widget->accessibleName().toStdString());
                CHECK(reached.contains(widget));
                // A tab bar is named by its tabs.
                CHECK((widget->inherits("QTabBar") || !widget->accessibleName().isEmpty() ||
                       (button != nullptr && !button->text().isEmpty())));
            }
        }
    }
}

} // namespace sweepscope::test
