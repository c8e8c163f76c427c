#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/temp_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>
#include <QVariantList>
#include <QXmlStreamReader>

#include <algorithm>
#include <unistd.h>

namespace sweepscope::test {
namespace {

const std::string hostile = "</script></svg><img src=x onerror=document.title='hacked'>\"'&\xEF\xBF\xBF]]><!--";

/// Works the page in a frame as a reader would, and writes down what it saw.
constexpr auto pageReader = R"(<iframe src="page.html" width="1200" height="900"></iframe><pre id="seen"></pre><script>
onload = () => {
  const page = frames[0].document;
  const seen = { title: page.title, foreign: page.querySelectorAll("img, script[src], link, iframe").length };
  const mark = page.querySelector("[data-tip][tabindex]");
  mark.dispatchEvent(new Event("pointerover", { bubbles: true }));
  seen.tip = page.getElementById("tip").hidden ? "" : page.getElementById("tip").textContent;
  seen.widthBefore = mark.getBoundingClientRect().width;
  page.querySelector(".legend button").click();
  seen.widthAfter = mark.getBoundingClientRect().width;
  const heading = [...page.querySelectorAll("th")].find((each) => each.textContent === "Base");
  const column = () => [...heading.closest("table").tBodies[0].rows].map((row) => +row.cells[heading.cellIndex].dataset.value);
  heading.click();
  seen.rising = column();
  heading.click();
  seen.falling = column();
  document.getElementById("seen").textContent = btoa(unescape(encodeURIComponent(JSON.stringify(seen))));
};</script>)";

QJsonObject seenInChromium(const QString& program, const TempFolder& folder)
{
    folder.write("reader.html", pageReader);
    QStringList arguments{"--headless",
                          "--disable-gpu",
                          "--no-first-run",
                          "--disable-background-networking",
                          "--disable-component-update",
                          "--disable-sync",
                          "--allow-file-access-from-files",
                          "--host-resolver-rules=MAP * ~NOTFOUND",
                          QString::fromStdString("--user-data-dir=" + folder.path("profile")),
                          "--dump-dom",
                          QString::fromStdString("file://" + folder.path("reader.html"))};
    if (geteuid() == 0) {
        arguments.prepend("--no-sandbox");
    }
    QProcess browser;
    browser.start(program, arguments);
    REQUIRE(browser.waitForFinished(120'000));
    const QString dom = browser.readAllStandardOutput();
    return QJsonDocument::fromJson(
               QByteArray::fromBase64(dom.section("<pre id=\"seen\">", 1).section('<', 0, 0).toLatin1()))
        .object();
}

Files hostileSides()
{
    const Members labels{{"infmax_model_prefix", str(replaced(hostile, "\"", "\\\""))},
                         {"hw", str("<script>alert(1)</script>")}};
    Members later = labels;
    later["image"] = str("/home/someone/hf_abcdefghijklmnopqrstuvwx");
    return {{"old.json", soundSweep(4, 1, labels)}, {"new.json", soundSweep(4, 0.8, later)}};
}

TEST_CASE("a web page works in a browser, and hostile labels stay text in it", "[browser]")
{
    const QString chromium = QStandardPaths::findExecutable("chromium");
    if (chromium.isEmpty()) {
        WARN("there is no chromium");
        return;
    }
    const TempFolder folder(hostileSides());
    REQUIRE(run({"export", folder.path("new.json"), "--base", folder.path("old.json"), "-o", folder.path("page.html")})
                .status == 0);
    const QJsonObject seen = seenInChromium(chromium, folder);

    CHECK(seen["title"].toString().startsWith("Regressed: total throughput"));
    CHECK(seen["foreign"] == 0);
    CHECK_THAT(seen["tip"].toString().toStdString(), holds("base\nTP4 EP4, concurrency 8\nInteractivity"));
    CHECK(seen["widthBefore"].toDouble() > 0);
    CHECK(seen["widthAfter"] == 0);
    const QVariantList rising = seen["rising"].toArray().toVariantList();
    REQUIRE(rising.size() == 4);
    CHECK(std::ranges::is_sorted(rising, {}, [](const QVariant& each) { return each.toDouble(); }));
    CHECK(seen["falling"].toArray().first() == seen["rising"].toArray().last());
}

TEST_CASE("a web page is redacted, refers to nothing else, and replaces only its own kind", "[app]")
{
    const TempFolder folder(hostileSides());
    const auto exportTo = [&folder](const std::string& name, const std::string& denied = "nothing-like-it") {
        return run({"export", folder.path("new.json"), "--base", folder.path("old.json"), "--claim", "It is slower",
                    "--deny", denied, "-o", folder.path(name)})
            .status;
    };
    REQUIRE(exportTo("page.html") == 0);
    CHECK_THAT(folder.read("page.html"), holds("It is slower") && holds("&lt;/script&gt;") && !holds("<img") &&
                                             !holds("hf_abc") && !holds("someone") && !holds(folder.path()) &&
                                             !holds("://"));
    CHECK(exportTo("page.html") == 0);
    folder.write("index.html", "<p>Mine</p>");
    CHECK(exportTo("index.html") == 2);
    CHECK(exportTo("denied.html", "TP4") == 1);
    CHECK(folder.read("denied.html").empty());
}

TEST_CASE("no label makes an SVG ill-formed", "[app]")
{
    const TempFolder folder(hostileSides());
    REQUIRE(run({"export", folder.path("new.json"), "--title", hostile + "\x01\xEF\xBF\xBE\xED\xA0\x80", "-o",
                 folder.path("a.svg")})
                .status == 0);
    QXmlStreamReader reader(QByteArray::fromStdString(folder.read("a.svg")));
    while (!reader.atEnd()) {
        reader.readNext();
    }
    CHECK(reader.errorString().toStdString().empty());
    CHECK_THAT(folder.read("a.svg"), !holds("\xEF\xBF\xBF") && !holds("\xEF\xBF\xBE"));
}

} // namespace
} // namespace sweepscope::test
