#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/remote_fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/dialogs/remote_dialog.h"
#include "ui/dialogs/report_preview.h"
#include "ui/workspace/remote_job.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>
#include <QTest>

#include <algorithm>

namespace sweepscope::test {
namespace {

struct Online : FakeServices {
    TempFolder settings;
    WindowDriver driver{{}, settings.path("s.ini")};

    template <class Condition>
    static bool comesTo(const Condition& condition)
    {
        return QTest::qWaitFor(condition, 30'000);
    }

    bool shows(std::size_t points)
    {
        return comesTo([&] { return driver.window().workspace().dataset()->points.size() == points; });
    }

    bool isDone()
    {
        return comesTo(
            [this] { return std::ranges::none_of(driver.window().findChildren<RemoteJob*>(), &RemoteJob::isRunning); });
    }

    /// In the dialog that is open.
    template <class Widget>
    Widget& find(const QString& name)
    {
        for (Widget* each : driver.window().findChild<RemoteDialog*>()->findChildren<Widget*>()) {
            if (each->accessibleName() == name) {
                return *each;
            }
        }
        throw std::runtime_error("no field " + name.toStdString());
    }

    void type(const QString& field, const std::string& text)
    {
        find<QLineEdit>(field).setText(QString::fromStdString(text));
    }

    QPushButton& button(const QString& text)
    {
        for (QPushButton* each : driver.window().findChildren<QPushButton*>()) {
            if (each->text().remove('&') == text && each->isVisible()) {
                return *each;
            }
        }
        throw std::runtime_error("no button " + text.toStdString());
    }

    void openUrl(const std::string& url)
    {
        driver.chooseMenuItem("Open URL…");
        QTest::qWait(1);
        type("URL", url);
        button("Open").click();
    }
};

} // namespace

TEST_CASE_METHOD(Online, "Open URL shows a run's points as its artifacts arrive", "[ui]")
{
    const ScopedVariable poll("SWEEPSCOPE_POLL", "0.05");
    state.runs = {{std::string(40, 'a'), {artifactOf("bmk_a", soundRow(4))}, {}, ""}};
    openUrl(pullUrl());
    REQUIRE(shows(1));
    driver.settle();
    CHECK(driver.window().windowTitle().startsWith("bench PR 7"));
    CHECK(std::ranges::count(driver.chart().caveats, "The run is still going, so points may be missing.",
                             &Caveat::text) == 1);
    change([](State& now) { now.runs[0].artifacts.push_back(artifactOf("bmk_b", soundRow(8))); });
    CHECK(shows(2));
    SECTION("until it ends")
    {
        change([](State& now) { now.runs[0].conclusion = "success"; });
        CHECK(isDone());
    }
    SECTION("until Cancel")
    {
        driver.click("Cancel fetching");
        CHECK(isDone());
        CHECK(shows(2));
    }
    SECTION("until its source is closed")
    {
        driver.chooseMenuItem("Close All");
        CHECK(isDone());
    }
    SECTION("until the window is closed")
    {
        CHECK(driver.window().close());
    }
    CHECK(driver.window().findChild<QMessageBox*>() == nullptr);
}

TEST_CASE_METHOD(Online, "a pasted URL is fetched only once that is confirmed, and a failure is told", "[ui]")
{
    QGuiApplication::clipboard()->setText(QString::fromStdString(runUrl(9)));
    driver.chooseMenuItem("Paste Results");
    QTest::qWait(1);
    CHECK(find<QLineEdit>("URL").text().toStdString() == runUrl(9));
    CHECK(api().requests().empty());
    button("Open").click();
    REQUIRE(comesTo([this] { return driver.window().findChild<QMessageBox*>() != nullptr; }));
    CHECK(driver.window().findChild<QMessageBox*>()->text().startsWith("GitHub answered 404"));
}

TEST_CASE_METHOD(Online, "the InferenceX API's models are listed to choose from", "[ui]")
{
    state.rows = {{"Finch-9B", array({soundApiRow(4, "2026-03-01")})}};
    openUrl("nonsense");
    CHECK(find<QLabel>("Fault").text().startsWith("Expected the URL"));
    button("List Models").click();
    REQUIRE(isDone());
    QTest::keyClicks(&find<QComboBox>("Model"), "Finch");
    type("As of date", "2026-03-02");
    button("Open").click();
    CHECK(shows(1));
    CHECK(std::ranges::any_of(rows().requests(), [](const auto& request) {
        return request.path == "/api/v1/benchmarks?model=Finch-9B&date=2026-03-02";
    }));
}

TEST_CASE_METHOD(Online, "a review in the window is shown, saved, posted when asked, and opened", "[ui]")
{
    const MixedTemplateChange pull;
    pull.publishOn(*this);
    state.runs = {{pull.head, {artifactOf("results_bmk", MixedTemplateChange::rows())}}};
    driver.chooseMenuItem("Review Pull Request…");
    CHECK_FALSE(button("Post as Comment…").isEnabled());
    type("Pull request", pullUrl());
    type("Folder", folder().path("review"));
    button("Review").click();
    REQUIRE(isDone());
    CHECK(find<QLabel>("Outcome").text().startsWith("Fails: "));
    CHECK(find<ReportPreview>("Preview").toPlainText().contains("mixed-chat-template"));
    CHECK(folder().read("review/report.md").starts_with("# Review of bench PR 7"));

    button("Post as Comment…").click();
    CHECK(state.comments.empty());
    button("Yes").click();
    REQUIRE(isDone());
    CHECK(state.comments.size() == 1);

    const std::string report = folder().read("review/report.md");
    button("Open as Comparison").click();
    REQUIRE(shows(8));
    driver.settle();
    CHECK(driver.page() == PageId::Compare);
    CHECK_THAT(driver.textOf("Outcome of the review"), holds("Fails: "));
    CHECK_THAT(report, holds(markdownText(driver.comparison().sentences.front())));
    CHECK(driver.comparison().base.name == "the InferenceX API");
    CHECK(driver.comparison().pairs.at(0).base.front()->join->recipe !=
          driver.comparison().pairs.at(0).candidate.front()->join->recipe);
    const QTableView& signOff = driver.find<QTableView>("Sign-off");
    const auto holding =
        signOff.model()->match(signOff.model()->index(0, columnHeaded(signOff, "State")), Qt::DisplayRole, "holds");
    REQUIRE_FALSE(holding.empty());
    CHECK(holding.at(0).data(Qt::ForegroundRole) == Theme::of(signOff.palette()).colourOf(Tone::Good));
    driver.chooseMenuItem("Copy as Command");
    CHECK(clipboardText().starts_with("sweepscope review "));

    driver.window().close();
    WindowDriver again({}, settings.path("s.ini"));
    CHECK(again.comparison().summary() == driver.comparison().summary());
    CHECK(again.rowsIn("Sign-off") == signOff.model()->rowCount());
    CHECK(std::ranges::any_of(driver.chart().panels.at(0).curves.at(0).front.best,
                              [](const Mark& mark) { return !mark.breaks.empty(); }));
}

} // namespace sweepscope::test
