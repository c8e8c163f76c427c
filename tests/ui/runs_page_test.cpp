#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/plan_runner.h"
#include "tests/support/recipe_fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/runs/plan_editor.h"
#include "ui/runs/run_view.h"

#include <QAbstractItemModel>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>
#include <QTest>

#include <algorithm>

namespace sweepscope::test {
namespace {

class RunsDriver : public WindowDriver {
public:
    explicit RunsDriver(const TempFolder& runs) : WindowDriver({})
    {
        chooseMenuItem("New Run");
        find<QLineEdit>("Folder of runs").setText(QString::fromStdString(runs.path()));
        awaitCheck();
    }

    static void await(const std::function<bool()>& condition) { REQUIRE(QTest::qWaitFor(condition, 60'000)); }
    void awaitCheck()
    {
        await([this] { return window().findChild<PlanEditor*>()->prepared() != nullptr; });
    }
    void awaitEnd()
    {
        await([this] { return !window().launcher().isRunning(); });
    }

    void setPlan(const std::string& text)
    {
        find<QPlainTextEdit>("Plan").setPlainText(QString::fromStdString(text));
        awaitCheck();
    }

    std::string textIn(const QString& pane) { return find<QPlainTextEdit>(pane).toPlainText().toStdString(); }
    std::string label(const QString& name) { return find<QLabel>(name).text().toStdString(); }
    std::ptrdiff_t pointsOnChart()
    {
        return std::ranges::count(find<RunView>("Run chart").view().chart.points, Bucket::Serving, &Point::bucket);
    }
};

/// The first point ends at once, and the second would take 1,000 s.
const std::string endless = "model: m\nworkload: {isl: 24, osl: 8}\nrate: [1000, 0.001]\nrequests: 2\n";

} // namespace

TEST_CASE("the form and the YAML edit one plan, whose errors show inline and bar Start", "[ui]")
{
    const TempFolder runs;
    RunsDriver driver(runs);
    auto& start = driver.find<QPushButton>("Start");
    CHECK(start.isVisible());
    CHECK(start.isEnabled());
    CHECK_THAT(driver.textIn("Commands"), holds("$ sweepscope simulate --port {{port}} --num-speculative-tokens 3"));

    auto& concurrency = driver.find<QLineEdit>("Concurrency");
    concurrency.selectAll();
    QTest::keyClicks(&concurrency, "3, 0");
    CHECK_FALSE(start.isEnabled());
    driver.awaitCheck();
    CHECK_THAT(driver.textIn("Plan"), holds("conc: [3, 0]") && holds("# Simulated"));
    CHECK_THAT(driver.label("Plan problems"), holds("line 9") && holds("not '0'"));
    CHECK(driver.find<QPlainTextEdit>("Plan").extraSelections().at(0).cursor.selectedText() == "conc: [3, 0]");
    CHECK(driver.textIn("Commands").empty());
    CHECK_FALSE(start.isEnabled());

    driver.setPlan("<b>: 1\n" + endless);
    CHECK_THAT(driver.label("Plan problems"), holds("&lt;b&gt;"));
    CHECK(driver.find<QLineEdit>("Rates").text() == "1000, 0.001");
    driver.pick("Template", "llama");
    driver.awaitCheck();
    CHECK_THAT(driver.textIn("Commands"), holds("$ llama-server"));
    CHECK(std::filesystem::is_empty(runs.path()));
}

TEST_CASE("a run's front grows live; it can be cancelled, resumed from the past runs, and opened", "[run]")
{
    const TempFolder runs;
    RunsDriver driver(runs);
    driver.setPlan(endless);
    driver.click("Start");
    RunsDriver::await(
        [&driver] { return driver.pointsOnChart() == 1 && contains(driver.label("Run status"), "min left"); });
    CHECK(driver.window().launcher().isRunning());
    CHECK_THAT(driver.label("Run status"), holds("1 of 2 points"));
    CHECK_THAT(driver.textIn("Server log"), holds("listens on"));
    CHECK_THAT(driver.textOf("Caveats of the run"), holds("Simulated"));

    driver.click("Cancel Run");
    driver.awaitEnd();
    driver.settle();
    CHECK_THAT(driver.label("Run status"), holds("Stopped"));
    const QAbstractItemModel& past = *driver.find<QTableView>("Past runs").model();
    CHECK(past.index(0, 3).data() == "1 of 2");

    driver.click("Resume…");
    CHECK_FALSE(driver.window().launcher().isRunning());
    driver.setPlan(replaced(driver.textIn("Plan"), "0.001", "500"));
    CHECK_THAT(driver.textIn("Commands"), holds("Resume measures what is missing"));
    driver.click("Start");
    driver.awaitEnd();
    RunsDriver::await([&driver] { return driver.pointsOnChart() == 2; });
    driver.settle();
    CHECK(past.rowCount() == 1);
    CHECK(past.index(0, 2).data() == "finished");
    driver.click("Open in Explore");
    CHECK(driver.chart().points.size() == 3);
}

TEST_CASE("closing the window stops the server before the window goes", "[run]")
{
    const PlanFolder folder("");
    folder.write("server.sh",
                 "trap '' TERM\necho $$ > " + folder.path("leader") + "\n" + simulatorLine() + "\nexec sleep 600\n");
    RunsDriver driver(folder);
    driver.setPlan(endless + "timeouts: {stop: 1}\nserve: sh " + folder.path("server.sh") + " {{port}}\n");
    driver.click("Start");
    RunsDriver::await([&driver] { return driver.pointsOnChart() == 1; });
    driver.window().close();
    CHECK(driver.window().isVisible());
    RunsDriver::await([&driver] { return !driver.window().isVisible(); });
    CHECK_FALSE(folder.isAlive("leader"));
}

TEST_CASE("a search from the Runs page ends in its sentence and a mark", "[run]")
{
    const TempFolder runs;
    RunsDriver driver(runs);
    driver.pick("Template", "Search");
    driver.awaitCheck();
    CHECK_THAT(driver.textIn("Commands"), holds("Search: the highest concurrency from 1 to 64"));
    driver.click("Start");
    driver.awaitEnd();
    RunsDriver::await([&driver] { return contains(driver.label("Answer of the search"), "is the highest with"); });
    CHECK(driver.find<RunView>("Run chart").view().chart.panels.at(0).events.size() == 1);
}

TEST_CASE("a selected point or a recipe fills in a plan, and starts nothing", "[ui]")
{
    const TempFolder folder(joinedSweep());
    WindowDriver driver({folder.path()});
    const auto plan = [&driver] { return driver.find<QPlainTextEdit>("Plan").toPlainText().toStdString(); };
    driver.window().workspace().editView([id = driver.chart().points.at(0)->id](WindowView& view) {
        view.page = PageId::Explore;
        view.selection.points = {id};
    });
    driver.settle();
    driver.click("Run This Point…");
    CHECK(driver.page() == PageId::Runs);
    CHECK_THAT(plan(), holds("--enable-expert-parallel") && holds("conc: [64]") && holds("Not carried over"));

    driver.window().workspace().showPage(PageId::Lint);
    driver.settle();
    driver.chooseFrom("Run a Recipe", "finch_fp8_h200.sh");
    CHECK(driver.page() == PageId::Runs);
    CHECK_THAT(plan(), holds("conc: [4, 8]") && holds("api: completions"));
    CHECK_FALSE(driver.window().launcher().isRunning());
}

TEST_CASE("the Runs page follows Slurm's queue and the growing front, and Cancel cancels the job", "[slurm]")
{
    if (qEnvironmentVariableIsEmpty("SWEEPSCOPE_TEST_SLURM")) {
        return;
    }
    const TempFolder runs;
    RunsDriver driver(runs);
    driver.setPlan(endless);
    driver.click("Submit to Slurm");
    driver.type("Arguments of sbatch", "--time 9");
    CHECK_THAT(driver.textIn("Commands"), holds("--no-requeue --time 9"));
    driver.click("Start");
    RunsDriver::await([&driver] {
        return driver.pointsOnChart() == 1 && contains(driver.label("Run status"), "is RUNNING  ·  1 of 2");
    });
    CHECK_THAT(driver.textIn("Server log"), holds("listens on"));
    driver.click("Cancel Run");
    driver.awaitEnd();
    CHECK_THAT(driver.textIn("Run events"), holds("is CANCELLED"));
    CHECK_THAT(driver.label("Run status"), holds("Stopped"));
}

} // namespace sweepscope::test
