#pragma once

#include "tests/support/command_runner.h"
#include "tests/support/temp_folder.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QProcess>
#include <QTest>

namespace sweepscope::test {

inline bool comes(const std::function<bool()>& condition)
{
    return QTest::qWaitFor(condition, 120'000);
}

/// A plan in a folder of its own, whose run goes to "out" beside it.
class PlanFolder : public TempFolder {
public:
    explicit PlanFolder(const std::string& plan) : TempFolder({{"plan.yaml", plan}}) {}

    std::vector<std::string> arguments() const { return {"run", path("plan.yaml"), "-o", path("out")}; }

    Run start(const std::vector<std::string>& more = {}) const
    {
        std::vector<std::string> words = arguments();
        words.insert(words.end(), more.begin(), more.end());
        return run(words);
    }

    /// In a process of its own, which a test can signal.
    void startApart(QProcess& process, const QStringList& more = {}) const
    {
        QStringList words;
        for (const std::string& word : arguments()) {
            words << QString::fromStdString(word);
        }
        process.start(QCoreApplication::applicationFilePath(), words + more);
    }

    /// Waits for the file.
    bool gets(const std::string& file) const
    {
        return comes([&] { return std::filesystem::exists(path(file)); });
    }

    /// As `points` reads them from the folder.
    std::vector<QJsonValue> points(const std::string& bucket = "serving", const std::string& arm = {}) const
    {
        const Run listed = run({"points", path("out"), "--format", "json", "--where", "bucket=" + bucket});
        std::vector<QJsonValue> found;
        for (const QJsonValue point : listed.json()["points"].toArray()) {
            if (arm.empty() || point["arm"].toString().toStdString() == arm) {
                found.push_back(point);
            }
        }
        return found;
    }

    /// By path within "out".
    Files everythingWritten() const
    {
        Files files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path("out"))) {
            if (const std::string name = entry.path().lexically_relative(path("out")).string();
                entry.is_regular_file()) {
                files[name] = read("out/" + name);
            }
        }
        return files;
    }

    /// Whether the process whose number a script wrote to this file still runs. One that only awaits reaping does not.
    bool isAlive(const std::string& pidFile) const
    {
        std::string status;
        std::getline(std::ifstream("/proc/" + std::to_string(std::stoi(read(pidFile))) + "/stat"), status);
        return !status.empty() && status.find(") Z ") == std::string::npos;
    }
};

inline std::string textOf(const QJsonValue& value)
{
    return value.toString().toStdString();
}

/// A fast simulator, for a script to start with the port as its first argument.
inline std::string simulatorLine()
{
    return "'" + std::filesystem::read_symlink("/proc/self/exe").string() + "' simulate --speed 20 --port \"$1\"";
}

} // namespace sweepscope::test
