#include "core/sources/loader.h"
#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/temp_folder.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <QXmlStreamReader>

#include <cmath>

namespace sweepscope::test {
namespace {

Files curve()
{
    return {{"agg.json", array({rowAt(20, 1000, 64), rowAt(50, 400, 4), rowAt(40, 300, 8), rowAt(10, 0, 128),
                                rowAt(25, 2000, 64, {{"hw", str("b200")}})})}};
}

} // namespace

TEST_CASE("version and help are printed", "[app]")
{
    CHECK_THAT(run({"--version"}).out, holds("sweepscope 0."));
    CHECK_THAT(run({"--help"}).out, holds("front") && holds("--demo"));
    CHECK_THAT(run({"front", "--help"}).out, holds("cost_per_mtok") && holds("lower is better"));
}

TEST_CASE("points prints flat JSON and leaves out what is not known", "[app]")
{
    const TempFolder folder(Files{{"r.json", vllmResult()}});
    const Run result = run({"points", folder.path(), "--format", "json"});
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    CHECK(result.json()["schema"] == 1);
    CHECK(result.json()["problems"] == QJsonArray());
    const QJsonValue point = result.json()["points"][0];
    CHECK(point["status"] == "ok");
    CHECK(point["bucket"] == "serving");
    CHECK(point["source"]["path"].toString().toStdString() == folder.path("r.json"));
    CHECK(point["interactivity"] == 40);
    CHECK(point["inferred"].toArray().contains("isl"));
    CHECK(point["gpus"].isUndefined());
    CHECK(run({"points", "--set", "gpus=4", folder.path(), "--format", "json"})
              .json()["points"][0]["total_tput_per_gpu"] == 1500);
}

TEST_CASE("front prints each series' front, sorted by x", "[app]")
{
    const TempFolder folder(curve());
    const QJsonValue document = run({"front", folder.path(), "--format=json", "--at", "35"}).json();
    CHECK(document["x"] == "interactivity");
    CHECK(document["y"] == "total_tput_per_gpu");
    const QJsonValue panel = document["panels"][0];
    CHECK(panel["model"] == "finch");
    CHECK(panel["isl"] == 1024);
    CHECK(panel["excluded"][0] == QJsonObject{{"reason", "failed"}, {"count", 1}});
    CHECK(panel["series"][0]["y_at"].isUndefined());
    const QJsonValue series = panel["series"][1];
    CHECK(series["key"]["hardware"] == "h200");
    CHECK(series["front"][0]["y"] == 1000);
    CHECK(series["front"][1]["x"] == 50);
    CHECK(series["dominated"] == 1);
    CHECK(std::abs(series["y_at"].toDouble() - (1000 - 600 * std::log(35 / 20.0) / std::log(50 / 20.0))) < 1e-9);
}

TEST_CASE("front regroups and filters, in every format", "[app]")
{
    const TempFolder folder(curve());
    const QJsonValue series = run({"front", "--series-by", "framework,gpus", folder.path(), "--format", "json"})
                                  .json()["panels"][0]["series"];
    CHECK(series.toArray().size() == 1);
    CHECK(series[0]["key"]["gpus"] == 4);
    for (const char* command : {"front", "points"}) {
        for (const char* format : {"text", "csv", "markdown"}) {
            const std::string out = run({command, "--where", "hardware=b200", folder.path(), "--format", format}).out;
            CHECK_THAT(out, (holds("2,000") || holds(",2000,")) && !holds("H200") && !holds("h200"));
        }
    }
}

TEST_CASE("the user's hardware table and then the named one override the built-in prices", "[app]")
{
    const TempFolder folder({{"a.json", aggregateRow()}, {"mine.yaml", "hardware: {h200: {usd_per_gpu_hour: 36}}"}});
    const auto cost = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"points", folder.path(), "--format", "json"});
        return run(words).json()["points"][0]["cost_per_mtok"].toDouble();
    };
    CHECK(cost({}) == about(1.22 / 3.6));
    std::filesystem::create_directories(std::filesystem::path(userHardwareFile()).parent_path());
    std::ofstream(userHardwareFile()) << "hardware: {h200: {usd_per_gpu_hour: 18}}";
    CHECK(cost({}) == about(5));
    CHECK(cost({"--hardware-table", folder.path("mine.yaml")}) == about(10));
    std::filesystem::remove(userHardwareFile());
}

TEST_CASE("lint says that it checked results, and no recipes", "[app]")
{
    const TempFolder folder(curve());
    CHECK_THAT(run({"lint", folder.path()}).out, holds("The results of 5 runs: no findings.") && !holds("sweep"));
}

TEST_CASE("unreadable input exits 2, and the rest is still printed", "[app]")
{
    const TempFolder folder(curve());
    folder.write("bad.json", "{\n\"a\": nope}");
    const Run result = run({"points", folder.path("bad.json"), folder.path("agg.json"), "--format", "json"});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, holds("bad.json:2: invalid JSON"));
    CHECK(result.json()["problems"][0]["line"] == 2);
    CHECK(result.json()["points"].toArray().size() == 5);
}

TEST_CASE("bad usage exits 2 and says what would do", "[app]")
{
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"front", "--demo", "--x", "speed"}, "interactivity"},
        {{"front", "--demo", "--x", "isl"}, "can be an axis"},
        {{"front", "--demo", "--at", "nan"}, "--at"},
        {{"points", "--demo", "--where", "colour=red"}, "hardware"},
        {{"points", "--demo", "--format", "xml"}, "json"},
        {{"points"}, "needs a PATH"},
        {{"pionts"}, "--help"},
        {{"export", "--demo", "-o", "chart.gif"}, ".svg"},
        {{"export", "--demo", "--where", "hardware=none", "-o", "chart.png"}, "--where"},
    };
    for (const auto& [words, advice] : cases) {
        const Run result = run(words);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK_THAT(result.err, holds(advice));
    }
}

TEST_CASE("export writes each kind of image", "[app]")
{
    const TempFolder data(curve());
    const TempFolder out;
    for (const char* name : {"a.png", "b.PNG", "a.svg", "a.pdf"}) {
        CHECK(run({"export", data.path(), "-o", out.path(name), "--width", "600", "--theme", "dark"}).status == 0);
    }
    const QImage image(QString::fromStdString(out.path("a.png")));
    CHECK(image.width() == 1200);
    CHECK(image.pixelColor(0, 0).lightness() < 60);
    CHECK((out.read("a.png") == out.read("b.PNG")));
    CHECK(out.read("a.pdf").starts_with("%PDF"));
    CHECK_THAT(out.read("a.svg"), holds("1 failed run") && !holds(data.path()));

    const Run refused = run({"export", data.path(), "-o", out.path("absent/a.png")});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, holds("absent/a.png: cannot be written"));
}

TEST_CASE("an exported demo carries its title, units, legend and caveats as text", "[app]")
{
    const TempFolder out;
    REQUIRE(run({"export", "--demo", "--title", "<b>A & B</b>\x01", "-o", out.path("demo.svg")}).status == 0);
    QXmlStreamReader svg(QByteArray::fromStdString(out.read("demo.svg")));
    std::string text;
    while (!svg.atEnd()) {
        svg.readNext();
        text += svg.text().toString().toStdString();
    }
    CHECK_FALSE(svg.hasError());
    for (const char* part :
         {"<b>A & B</b>", "(tok/s/user)", "Kestrel", "illustrative", "mixed-chat-template", "8k in / 1k out"}) {
        CHECK_THAT(text, holds(part));
    }
}

TEST_CASE("a filter that matches nothing exits 2 in every command", "[app]")
{
    const TempFolder folder(Files{{"a.json", soundSweep(3)}});
    using Words = std::vector<std::string>;
    for (Words words : {Words{"points"}, Words{"front"}, Words{"lint"}, Words{"arms"}, Words{"history"},
                        Words{"compare", folder.path("a.json")}, Words{"export", "-o", folder.path("out")},
                        Words{"snapshot", "save", "-o", folder.path("a.sweep.json")}}) {
        words.insert(words.end(), {folder.path("a.json"), "--where", "hardware=h2OO"});
        const Run result = run(words);
        CAPTURE(words);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, holds("no point"));
    }
}

TEST_CASE("a read-off names its neighbours, a wide gap and the best measured point", "[app]")
{
    const TempFolder folder(Files{{"a.json", array({rowAt(20, 1000, 64), rowAt(80, 200, 8), rowAt(100, 150, 4)})}});
    const auto seriesAt = [&folder](const std::string& x, const std::string& axis = "interactivity") {
        return run({"front", folder.path(), "--at", x, "--x", axis, "--format", "json"})
            .json()["panels"][0]["series"][0];
    };
    const QJsonValue wide = seriesAt("40");
    CHECK(wide["at_between"] == QJsonArray{wide["front"][0]["id"], wide["front"][1]["id"]});
    CHECK(wide["wide_gap"] == true);
    CHECK(wide["measured_at"]["y"] == 200);
    CHECK(seriesAt("90")["wide_gap"] == false);
    CHECK(seriesAt("5")["measured_at"]["y"] == 1000);
    CHECK(seriesAt("500")["measured_at"].isUndefined());
    CHECK(seriesAt("25", "tpot_p50_ms")["measured_at"]["y"] == 200);
}

} // namespace sweepscope::test
