#include "core/support/text.h"
#include "tests/support/command_runner.h"
#include "tests/support/temp_folder.h"
#include "tests/support/text_fixtures.h"

#include <QCryptographicHash>
#include <QJsonArray>

using namespace sweepscope;
using namespace sweepscope::test;

namespace {

/// Sources under in/, and a snapshot of them beside it.
class Saved : public TempFolder {
public:
    explicit Saved(const Files& sources, const std::vector<std::string>& options = {})
    {
        for (const auto& [name, text] : sources) {
            write("in/" + name, text);
        }
        std::vector<std::string> words{"snapshot", "save", path("in"), "-o", file()};
        words.insert(words.end(), options.begin(), options.end());
        saving = run(words);
    }

    std::string file() const { return path("a.sweep.json"); }
    std::string text() const { return read("a.sweep.json"); }
    Run verify() const { return run({"snapshot", "verify", file()}); }

    Run saving;
};

Files everyKind()
{
    Files files = joinedSweep();
    files.insert({{"page.txt", openInferPage()},
                  {"run1.json", vllmResult()},
                  {"run2.json", vllmResult({{"median_tpot_ms", "26"}})},
                  {"tuned.json", vllmResult({{"median_tpot_ms", "20"}})},
                  {"run.zip", archiveOf(ArchiveKind::Zip, {{"profile_export.jsonl", aiperfRequests()},
                                                           {"profile_export_aiperf.csv", aiperfCsv()},
                                                           {"profile_export_aiperf.json", aiperfSummary()}})}});
    return files;
}

} // namespace

TEST_CASE("a snapshot gives the same fronts, image and findings without its sources", "[app]")
{
    const Saved saved(everyKind());
    REQUIRE(saved.saving.status == 0);
    const auto outputsOf = [&saved](const std::string& path) {
        run({"export", path, "-o", saved.path("chart.svg")});
        return std::vector{
            run({"front", path, "--format", "json"}).out, run({"front", path, "--y", "cost_per_mtok"}).out,
            saved.read("chart.svg"),
            QJsonDocument(
                run({"lint", path, "--sweep", "finch-sweep", "--format", "json"}).json()["findings"].toArray())
                .toJson()
                .toStdString()};
    };
    const auto before = outputsOf(saved.path("in"));
    CHECK_THAT(before[0], holds("break_before"));
    std::filesystem::remove_all(saved.path("in"));
    const auto after = outputsOf(saved.file());
    for (std::size_t i = 0; i < before.size(); ++i) {
        CHECK(after[i] == before[i]);
    }
    CHECK(run({"lint", saved.file()}).status == 1);
    CHECK(saved.verify().status == 0);
    CHECK_THAT(saved.verify().out, holds("0 unchanged, 0 changed"));
}

TEST_CASE("the same sources give the same bytes wherever they lie, and one more run a small diff", "[app]")
{
    Files files = everyKind();
    const Saved first(files);
    CHECK(Saved(files).text() == first.text());
    CHECK_THAT(first.text(),
               holds(QCryptographicHash::hash(QByteArray::fromStdString(vllmResult()), QCryptographicHash::Sha256)
                         .toHex()
                         .toStdString()));

    files["run3.json"] = vllmResult({{"median_tpot_ms", "27"}});
    const std::string before = first.text();
    const std::string after = Saved(files).text();
    const auto lines = split(before, "\n");
    CHECK(std::ranges::count_if(lines, [&after](std::string_view line) { return !contains(after, line); }) ==
          1); // the hash of the whole
}

TEST_CASE("a snapshot that is saved among its sources does not count them twice", "[app]")
{
    const TempFolder folder({{"a.json", vllmResult()}});
    for (const char* gpus : {"gpus=2", "gpus=4"}) {
        CHECK(run({"snapshot", "save", folder.path(), "--set", gpus, "-o", folder.path("s.sweep.json")}).status == 0);
    }
    const QJsonArray points =
        run({"points", folder.path(), folder.path("s.sweep.json"), "--format", "json"}).json()["points"].toArray();
    REQUIRE(points.size() == 1);
    CHECK(points[0]["total_tput_per_gpu"] == 1500);
    CHECK(run({"points", folder.path("s.sweep.json"), "--set", "gpus=3", "--format", "json"})
              .json()["points"][0]["total_tput_per_gpu"] == 2000);
    CHECK_THAT(run({"snapshot", "save", folder.path(), "-o", folder.path("a.json")}).err,
               holds("would be overwritten"));
    CHECK(folder.read("a.json") == vllmResult());
}

TEST_CASE("a snapshot in a folder does not bring back what the folder has since replaced", "[app]")
{
    const TempFolder folder(joinedSweep());
    REQUIRE(run({"snapshot", "save", folder.path(), "-o", folder.path("s.sweep.json")}).status == 0);
    folder.write(scriptPath, joinedSweep("").at(scriptPath));
    std::filesystem::remove(folder.path("results.json"));
    CHECK(run({"lint", folder.path()}).status == 0);
    CHECK(run({"lint", folder.path("s.sweep.json")}).status == 1);

    const TempFolder runs(Files{{"a.json", vllmResult()}});
    REQUIRE(run({"snapshot", "save", runs.path(), "-o", runs.path("s.sweep.json")}).status == 0);
    runs.write("a.json", vllmResult({{"completed", "99"}}));
    const Run listed = run({"points", runs.path(), "--format", "json"});
    CHECK(listed.json()["points"].toArray().size() == 1);
    CHECK_THAT(listed.err, holds("name it to open it"));
    std::filesystem::remove(runs.path("a.json"));
    CHECK(run({"points", runs.path(), "--format", "json"}).json()["points"][0]["completed"] == 100);
}

TEST_CASE("verify notices an edited figure and a changed source, but not a new layout", "[app]")
{
    const Saved saved({{"a.json", vllmResult()}, {"b.json", aggregateRow()}},
                      {"--claim", "It is fast", "--non-claim", "It is cheap"});
    const std::string text = saved.text();
    CHECK_THAT(saved.verify().out, holds("Not claimed: It is cheap") && holds("2 unchanged") && holds("Verified."));
    CHECK(run({"points", saved.file(), "--format", "json"}).json()["claims"][0] == "It is fast");

    saved.write(
        "a.sweep.json",
        replaced(QJsonDocument::fromJson(QByteArray::fromStdString(text)).toJson().toStdString(), "\n", "\r\n"));
    CHECK(saved.verify().status == 0);

    saved.write("a.sweep.json", replaced(text, "\"total_tput\": 6000", "\"total_tput\": 6001"));
    CHECK(saved.verify().status == 1);
    CHECK_THAT(saved.verify().out, holds("in 1 point: " + pointOf(vllmResult()).id));
    CHECK_THAT(run({"front", saved.file()}).out, holds("a.sweep.json was edited after it was saved"));
    saved.write("a.sweep.json", replaced(text, "It is fast", "It is the fastest"));
    CHECK(saved.verify().status == 1);

    saved.write("a.sweep.json", text);
    saved.write("in/b.json", aggregateRow({{"conc", "5"}}));
    const Run changed = run({"snapshot", "verify", saved.file(), "--format", "json"});
    CHECK(changed.status == 1);
    CHECK(changed.json()["intact"] == true);
    CHECK(changed.json()["sources"][1]["state"] == "changed");
    std::filesystem::rename(saved.path("in"), saved.path("moved"));
    CHECK(saved.verify().status == 0);
    CHECK(run({"snapshot", "verify", saved.file(), "--sources", saved.path("moved")}).status == 1);
}

TEST_CASE("a newer or damaged snapshot is refused clearly, and a bad point costs only itself", "[app]")
{
    const Saved saved({{"a.json", vllmResult()}, {"b.json", aggregateRow()}});
    const std::string text = saved.text();
    saved.write("a.sweep.json", replaced(text, "\"schema\": 5", "\"schema\": 99"));
    for (const Run& refused : {saved.verify(), run({"points", saved.file()})}) {
        CHECK(refused.status == 2);
        CHECK_THAT(refused.err, holds("schema 99, which is newer"));
    }
    saved.write("a.sweep.json", text.substr(0, text.size() / 2));
    CHECK_THAT(saved.verify().err, holds("cut short"));
    saved.write("a.sweep.json", replaced(text, "\"total_tput\": 6000", R"("total_tput": "lots")"));
    const Run partly = run({"points", saved.file(), "--format", "json"});
    CHECK(partly.json()["points"].toArray().size() == 1);
    CHECK(partly.json()["problems"][0]["line"].toInt() > 1);
    CHECK_THAT(run({"snapshot", "verify", saved.path("in/a.json")}).err, holds("not a Sweepscope snapshot"));
    CHECK(run({"snapshot"}).status == 2);
}

TEST_CASE("only allowed fields leave the machine, and free text is redacted", "[app]")
{
    const Files files{{"a.json", vllmResult({{"generated_texts", array({str("hush reply")})},
                                             {"customer", str("hush ltd")},
                                             {"tokenizer_id", str("/home/hush/tok")},
                                             {"label", str("on hush.internal")}})},
                      {"b.jsonl", sglangResult({{"server_info", R"({"model_path": "finch", "api_key": "hush-key"})"}})},
                      {"c.json", vllmResult({{"completed", "0"},
                                             {"errors", array({str("no route to 10.0.0.7 for row 'patient 12'")})}})},
                      {"d.json", aiperfSummary()},
                      {"e.jsonl", aiperfRequests()}};
    const Saved saved(files, {"--note", "ssh hush@box", "--error-text"});
    CHECK_THAT(saved.text(),
               !holds("hush") && !holds("10.0.0.7") && !holds("id-1") && !holds(saved.path()) && holds("patient 12"));
    CHECK_THAT(saved.saving.err, holds("redacted 1 home path (in tokenizer_id)") &&
                                     holds("1 address (in error_text)") && holds("1 host name"));
    CHECK_THAT(Saved(files).text(), !holds("patient") && holds("error text is withheld"));

    const Run exported = run({"export", saved.path("in"), "--title", "From /home/hush", "-o", saved.path("a.svg")});
    CHECK_THAT(saved.read("a.svg"), !holds("hush") && holds("[host-1]"));
    CHECK_THAT(exported.err, holds("redacted"));
}

TEST_CASE("results that lie in someone's home do not give that name away", "[app]")
{
    const TempFolder folder(
        {{"home/hush/a.json", vllmResult()}, {"home/hush/runs/b.json", vllmResult({{"completed", "99"}})}});
    REQUIRE(run({"snapshot", "save", folder.path("home/hush"), "-o", folder.path("out.sweep.json")}).status == 0);
    CHECK_THAT(folder.read("out.sweep.json"), !holds("hush") && !holds("source_root"));
    REQUIRE(
        run({"snapshot", "save", folder.path("home/hush/runs"), "-o", folder.path("home/hush/in.sweep.json")}).status ==
        0);
    CHECK_THAT(run({"snapshot", "verify", folder.path("home/hush/in.sweep.json")}).out, holds("1 unchanged"));
    run({"export", folder.path("home/hush/a.json"), "-o", folder.path("a.svg")});
    CHECK_THAT(folder.read("a.svg"), !holds("hush") && holds("[home-1]"));
}

TEST_CASE("a denied pattern fails the save and leaves the old file", "[app]")
{
    const Saved saved({{"c.json", vllmResult({{"completed", "0"}, {"errors", array({str("bad row 'Patient 12'")})}})}},
                      {"--private", "--deny", "patient"});
    CHECK(saved.saving.status == 0);
    const std::string before = saved.text();
    const Run denied =
        run({"snapshot", "save", saved.path("in"), "--error-text", "--deny", "patient \\d+", "-o", saved.file()});
    CHECK(denied.status == 1);
    CHECK_THAT(denied.err, holds("matches points[0].error_text"));
    CHECK(run({"snapshot", "save", saved.path("in"), "--deny", "(", "-o", saved.file()}).status == 2);
    CHECK(saved.text() == before);
}
