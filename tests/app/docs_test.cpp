#include "core/sources/folder_tree.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/remote_fixtures.h"
#include "tests/support/text_fixtures.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>

#include <set>

namespace sweepscope::test {
namespace {

/// The lines of its shell blocks that run the program without a window.
std::vector<std::string> commandsIn(const std::filesystem::path& page)
{
    const std::string text = replaced(readTextFile(page.string(), page.string()).value(), "\\\n", "");
    std::vector<std::string> commands;
    bool isInBlock = false;
    for (const std::string_view line : split(text, "\n")) {
        isInBlock = line.starts_with("```") ? line == "```sh" : isInBlock;
        const std::string command = replaced(trimmed(line.substr(0, line.find(" #"))), "./dev run", "sweepscope");
        if (isInBlock && (command.starts_with("sweepscope ") || contains(command, "| sweepscope ")) &&
            !isOneOf(command, {"sweepscope PATH", "sweepscope --demo"})) {
            commands.push_back(command);
        }
    }
    return commands;
}

/// Everything that the pages' examples name.
class Examples : public FakeServices {
public:
    Examples()
    {
        m_change.publishOn(*this);
        state.runs = {{m_change.head, {artifactOf("results_bmk", MixedTemplateChange::rows())}}};
        state.rows["DeepSeek-R1-0528"] = array({apiRow({{"model", str("dsr1")}})});
        m_change.repository.git({"update-ref", "refs/remotes/origin/main", "main"});
        for (const char* name : {"CHECKOUT", "CLONE", "InferenceX", "checkout"}) {
            m_change.repository.git({"clone", "-q", ".", name});
            m_change.repository.git({"-C", name, "branch", "main", "origin/main"});
        }
        m_change.repository.git({"clone", "-q", "--bare", ".", "InferenceX.git"});
        for (const std::string name :
             {"BASE", "CANDIDATE", "results", "old", "main", "branch", "vllm", "sglang", "nightly", "runs"}) {
            write(name + "/rows.json", soundSweep(4));
        }
        const std::string report = vllmBlock() + vllmBlock();
        const Members longPrompts{{"isl", "8192"}};
        write("rows.json",
              array({soundApiRow(4, "2026-05-18", 1, longPrompts), soundApiRow(4, "2026-05-20", 1, longPrompts)}));
        write("new.zip", archiveOf(ArchiveKind::Zip, {{"rows.json", soundSweep(4, 2)}}));
        write("bench.sh", "vllm bench serve --max-concurrency 8\n");
        write("issue.txt", report);
        write("srt-slurm/README.md", "");
        write("docs/performance.md", "<!-- sweepscope:begin -->\n<!-- sweepscope:end -->\n");
        write("runs.csv", "Batch size;TTFT;QPS;output tok/s\n4;0,5;2;300\n");
        write("plan.yaml", "model: m\nserve: sweepscope simulate --speed 50 --port {{port}}\nworkload: {isl: 16, osl: "
                           "4}\nconc: [1]\nrequests: 4\n");
        run({"snapshot", "save", m_change.repository.path("main"), "-o", m_change.repository.path("main.sweep.json")});
    }

    /// Checks what it prints and writes. tests/manual.py checks the examples that need no stand-ins, line by line.
    void check(std::string command) const
    {
        const Files standIns{{"https://github.com/OWNER/NAME/pull/1163", pullUrl()},
                             {"https://github.com/OWNER/NAME/actions/runs/123", runUrl()},
                             {"OWNER/NAME#1163", "acme/bench#7"},
                             {"PR_URL", pullUrl()},
                             {"185d2fffb", m_change.head},
                             {"| git apply", "| git apply; git diff"},
                             {"xclip -o", "cat issue.txt"}};
        for (const auto& [example, own] : standIns) {
            command = replaced(command, example, own);
        }
        // Those that name "." run in a checkout.
        const std::string folder = m_change.repository.path(contains(command, "lint . ") ? "CHECKOUT" : "");
        QProcess shell;
        shell.setWorkingDirectory(QString::fromStdString(folder));
        shell.start("bash", {"-o", "pipefail", "-c", QString::fromStdString(command)}, QIODevice::ReadOnly);
        REQUIRE(shell.waitForFinished(120'000));
        const QByteArray out = shell.readAllStandardOutput();
        const std::string err = shell.readAllStandardError().toStdString();
        INFO(err);
        CHECK(shell.exitStatus() == QProcess::NormalExit);
        CHECK(shell.exitCode() <= 1);

        const QStringList words = QProcess::splitCommand(QString::fromStdString(command));
        const auto valueOf = [&words](const char* option) {
            return words.contains(option) ? words.value(words.indexOf(option) + 1) : QString();
        };
        if (const QString output = valueOf("-o"); !output.isEmpty()) {
            const QFileInfo written(QDir(shell.workingDirectory()), output);
            CHECK((written.isDir() ? !QDir(written.filePath()).isEmpty() : written.size() > 0));
        } else if (isOneOf(valueOf("--format").toStdString(), {"json", "sarif"})) {
            CHECK(QJsonDocument::fromJson(out).isObject());
        } else {
            CHECK(out.contains('\n'));
            CHECK(!out.startsWith("No points"));
        }
    }

    /// A run is never overwritten, and two pages may name one folder.
    void forgetRuns() const { std::filesystem::remove_all(m_change.repository.path("first-run")); }

private:
    void write(const std::string& name, const std::string& bytes) const { m_change.repository.write(name, bytes); }

    MixedTemplateChange m_change;
    ScopedVariable m_path{"PATH", SWEEPSCOPE_PROGRAM_FOLDER ":" + qgetenv("PATH").toStdString()};
    ScopedVariable m_github{"SWEEPSCOPE_GITHUB_API", api().url() + "/api/v3"};
    ScopedVariable m_summary{"GITHUB_STEP_SUMMARY", folder().path("summary.md")};
    /// Else a sanitizer's report would end in 1, as a finding does.
    ScopedVariable m_addresses{"ASAN_OPTIONS", "detect_leaks=0:exitcode=9"};
    ScopedVariable m_undefined{"UBSAN_OPTIONS", "exitcode=9"};
};

} // namespace

TEST_CASE_METHOD(Examples, "the manual's commands on a reader's own files run, and give a result", "[docs]")
{
    std::set<std::filesystem::path> pages{SWEEPSCOPE_DOCS "/../README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(SWEEPSCOPE_DOCS)) {
        if (entry.path().extension() == ".md") {
            pages.insert(entry.path());
        }
    }
    std::size_t count = 0;
    for (const std::filesystem::path& page : pages) {
        forgetRuns();
        for (const std::string& command : commandsIn(page)) {
            INFO(page.filename() << ": " << command);
            check(command);
            ++count;
        }
    }
    CHECK(count > 40);
}

} // namespace sweepscope::test
