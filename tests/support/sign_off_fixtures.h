#pragma once

#include "core/support/text.h"
#include "tests/support/command_runner.h"
#include "tests/support/recipe_fixtures.h"
#include "tests/support/remote_fixtures.h"

namespace sweepscope::test {

/// A review's JSON, by the ids of its sign-off.
struct SignedOff {
    Run run;

    QJsonValue fact(const QString& id) const
    {
        for (const QJsonValue each : run.json()["sign_off"].toArray()) {
            if (each["id"] == id) {
                return each;
            }
        }
        return QJsonObject{{"state", "absent"}};
    }
    std::string state(const QString& id) const { return fact(id)["state"].toString().toStdString(); }
    std::string detail(const QString& id) const { return fact(id)["detail"].toString().toStdString(); }
};

inline const std::string changelogPath = "perf-changelog.yaml";
inline const std::string firstEntry = "- config-keys: [finch-sweep]\n  description: [Add the sweep]\n";

/// A checkout that is held to the sign-off: "finch-sweep" at 8k/1k on TP4 EP4, which is what `aggregateRow` runs on.
inline Files inferencexCheckout(const std::string& loads = "4, 8, 16, 32, 64", const std::string& prologue = {},
                                const std::string& server = {})
{
    Files files = singleNode(script(prologue, "--enable-expert-parallel --no-enable-prefix-caching " + server),
                             {"{tp: 4, ep: 4, conc-list: [" + loads + "]}"});
    files[masterPath] =
        replaced(replaced(files[masterPath], "isl: 1024", "isl: 8192"), "acme/engine", "vllm/vllm-openai");
    files[changelogPath] = firstEntry;
    return files;
}

inline Files editing(Files files, const std::string& path, std::string_view from, std::string_view to)
{
    files[path] = replaced(files[path], from, to);
    return files;
}

/// With a new entry in the changelog. `more` are further lines of it.
inline Files entered(Files files, const std::string& description = "Tune", const std::string& more = {})
{
    files[changelogPath] += "- config-keys: [finch-*]\n  description: [" + description + "]\n" + more;
    return files;
}

/// Of a local change from one tree to another.
inline SignedOff signOffOfChange(const Files& before, const Files& after, std::vector<std::string> more = {})
{
    const Repository repository;
    repository.commit(before);
    repository.commit(after);
    more.insert(more.begin(), {"review", "--repo", repository.path(), "--base", "HEAD~", "--format", "json"});
    return {run(more)};
}

} // namespace sweepscope::test
