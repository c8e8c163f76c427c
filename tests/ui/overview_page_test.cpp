#include "tests/support/catch.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/window_driver.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QTextBrowser>
#include <fmt/format.h>

namespace sweepscope::test {
namespace {

/// Eight models, of which the last has the most loads. No result tells its hardware or GPUs, but the names do.
Files messyRepository()
{
    Files files{{"LICENSE", "Do as you like."}, {".sweepscope.yaml", "# Ours\n"}};
    for (int model = 0; model < 8; ++model) {
        for (int load = 2; load <= (model == 7 ? 8 : 2); load *= 2) {
            files[fmt::format("runs/m{}/l40s_on_2_c{}.json", model, load)] =
                soundResult(load, 1 + model,
                            {{"model_id", str(fmt::format("model-{}", model))},
                             {"gpus", ""},
                             {"num_prompts", load == 8 ? "150" : "100"}});
        }
    }
    return files;
}

TEST_CASE("more than a few panels open on the Overview, which leads to findings and panels", "[ui]")
{
    const TempFolder folder(messyRepository());
    WindowDriver driver({folder.path()});
    REQUIRE(driver.page() == PageId::Overview);
    CHECK(driver.textOf("What was found") == "10 points in 8 panels");
    CHECK_THAT(driver.textOf("Extent of the results"), holds("model-7, model-0"));
    CHECK(driver.cell("Gravest findings", 0, "Rule") == "failed-requests");

    driver.clickRow("Gravest findings", 0);
    CHECK_THAT(driver.find<QTextBrowser>("Finding details").toPlainText().toStdString(),
               holds("50 of 150 requests failed"));
    driver.click("Back");
    driver.press(driver.find<PanelPicture>("Best-filled panel 1"), Qt::Key_Return);
    REQUIRE(driver.visiblePanels().size() == 1);
    CHECK(driver.visiblePanels().at(0)->panel().key.model.text() == "model-7");
}

TEST_CASE("what is not known is supplied from the Overview", "[ui]")
{
    const TempFolder folder(messyRepository());
    WindowDriver driver({folder.path()});
    CHECK(driver.find<QAbstractButton>("Set GPU count").text() == "GPU count of 10 points…");

    SECTION("by typing it")
    {
        driver.click("Set GPU count");
        driver.type("GPUs", "2");
    }
    SECTION("from file names, by a pattern that is previewed and saved with the folder")
    {
        driver.click("Read labels from file names");
        auto& pattern = driver.find<QLineEdit>("Pattern");
        pattern.setText("{hardware}_y_{gpus}_*");
        CHECK_THAT(driver.textOf("Files that fit"), holds("It fits 0 of 10 files."));
        driver.acceptDialog();
        CHECK(driver.textOf("Fault") == "The pattern fits no file.");
        pattern.setText("{hardware}_on_{gpus}_*");
        CHECK(driver.cell("Labels of each file", 0, "GPUs") == "2");
        driver.acceptDialog();
        CHECK(folder.read(".sweepscope.yaml") == "# Ours\nlabels-from:\n  - '{hardware}_on_{gpus}_*'\n");
    }
    CHECK(driver.chart().points.at(0)->figures[Metric::Gpus] == 2);
    CHECK_THROWS(driver.find<QAbstractButton>("Set GPU count"));
}

} // namespace
} // namespace sweepscope::test
