#include "core/recipes/layout.h"
#include "core/recipes/commands/command_flags.h"
#include "core/recipes/curve_sorting.h"
#include "core/recipes/file_kinds.h"
#include "core/recipes/labels/misfit.h"
#include "core/recipes/labels/name_claims.h"
#include "core/recipes/measure.h"
#include "core/recipes/scripts/workflow.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

// Shell scripts that start a server, a client or both.

namespace sweepscope {
namespace {

bool isScript(const Outline& file)
{
    return shell::isScriptName(file.path) ||
           (!isYamlName(file.path) && (file.text.starts_with("#!") ||
                                       (!file.top.contains("apiVersion") &&
                                        !hasAny(file.top, {"serve", "benchmark", "base"}) && callsAClient(file.text))));
}

struct FollowedScript {
    TextFilePtr file;
    Launches launches;
};

std::string modelServedBy(const Launches::Server& server)
{
    const auto path = server.written.find("aggregated.model-path");
    const auto model = path ? path : server.written.find("aggregated.model");
    return model && model->basis == Location::Basis::Written ? model->value : "";
}

/// Scripts that differ only in their numbers, as conc8.sh and conc64.sh do, are one sweep.
std::string familyOf(std::string path)
{
    const std::size_t name = path.size() - fileNameOf(path).size();
    path.erase(std::remove_if(path.begin() + static_cast<std::ptrdiff_t>(name), path.end(), isDigit), path.end());
    return path;
}

class PlainScriptReader {
public:
    explicit PlainScriptReader(const Resolving& tree) : m_tree(tree) {}

    void read(const std::vector<std::string>& paths)
    {
        for (const std::string& path : paths) {
            follow(path);
        }
        std::map<std::string, std::vector<const FollowedScript*>> families;
        // Clients first, as they show which servers belong to them.
        for (const bool hasCalls : {true, false}) {
            for (const FollowedScript& script : m_followed) {
                if (script.launches.calls.empty() != hasCalls && !m_used.contains(script.file->path())) {
                    families[familyOf(script.file->path())].push_back(&script);
                }
            }
            for (const auto& [family, scripts] : std::exchange(families, {})) {
                addSweep(scripts);
            }
        }
        for (const auto& [path, reason] : m_failures) {
            if (!m_used.contains(path)) {
                m_tree.passOver(path, reason);
            }
        }
    }

private:
    void follow(const std::string& path)
    {
        const TextFilePtr file = m_tree.progress.cancelled() ? nullptr : m_tree.documents.text(path);
        if (!file) {
            return;
        }
        const bool isOfWorkflow = contains(file->text(), libraryName);
        Scripts::Start start{variablesOf({{"EVAL_ONLY", "false"}, {"RUN_EVAL", "false"}}),
                             isOfWorkflow ? &m_inherited : nullptr};
        // A script with options is read with their defaults, unless it then only prints its usage.
        start.hasNoArguments =
            contains(file->text(), "getopts") || (contains(file->text(), "shift") && contains(file->text(), "$#"));
        auto launches = m_tree.scripts.follow(file, start);
        if (launches && launches->calls.empty() && std::exchange(start.hasNoArguments, false)) {
            launches = m_tree.scripts.follow(file, start);
        }
        if (!launches) {
            m_failures[path] = launches.error();
        } else if (launches->servers.empty() && launches->calls.empty()) {
            m_failures[path] = callsAClient(file->text())
                                   ? "its client runs only with arguments or variables that it does not set"
                                   : "it starts no server or client that is known";
        } else {
            for (const TextFilePtr& other : launches->scripts) {
                if (other != file && !m_used.contains(path)) {
                    m_used.insert(other->path());
                }
            }
            m_followed.push_back({file, std::move(*launches)});
        }
    }

    /// The servers that were started last before the call: one, or one for each role.
    static std::span<const Launches::Server> serversOf(const Launches& launches, const Launches::Call& call)
    {
        std::size_t first = 0;
        for (const Launches::Call& earlier : launches.calls) {
            first = earlier.serversBefore < call.serversBefore ? earlier.serversBefore : first;
        }
        return std::span(launches.servers).subspan(first, call.serversBefore - first);
    }

    /// The one script beside it that starts nothing but a server of the model that the call asks for.
    const FollowedScript* serverScriptFor(const FollowedScript& script, const Launches::Call& call) const
    {
        const auto model = call.written.find("benchmark.model");
        const auto servesIt = [&](const FollowedScript& other) {
            return model && other.launches.calls.empty() && other.launches.servers.size() == 1 &&
                   folderOf(other.file->path()) == folderOf(script.file->path()) &&
                   modelServedBy(other.launches.servers.front()) == model->value;
        };
        return std::ranges::count_if(m_followed, servesIt) == 1 ? &*std::ranges::find_if(m_followed, servesIt)
                                                                : nullptr;
    }

    Arm armOfCall(const FollowedScript& script, const Launches::Call& call)
    {
        auto servers = serversOf(script.launches, call);
        const FollowedScript* other = script.launches.servers.empty() ? serverScriptFor(script, call) : nullptr;
        Recipe recipe = script.launches.recipeOf(script.file, other ? other->launches.servers : servers, call);
        if (other) {
            recipe.scripts.push_back(other->file);
            m_used.insert(other->file->path());
        }
        const Location& at = call.written.sections.at("benchmark");
        recipe.variant = at.file == script.file ? fmt::format("line {}", at.position.line) : "";
        measure(recipe, std::nullopt);
        Arm arm = armFor(std::move(recipe));
        arm.at = arm.reference = at;
        arm.identity = std::to_string(++m_calls);
        addClaim(arm.claims, Subject::RequestedModel, call.written.find("benchmark.model"), Severity::Warning);
        for (const char* key : {"benchmark.result-filename", "benchmark.output-file", "benchmark.artifact-dir"}) {
            if (const auto result = call.written.find(key)) {
                std::ranges::move(claimsOfName(stemOf(result->value), *result), std::back_inserter(arm.claims));
            }
        }
        return arm;
    }

    std::vector<Arm> armsOf(const FollowedScript& script)
    {
        const Launches& launches = script.launches;
        const bool onlyWarmsUp = std::ranges::all_of(launches.calls, &Launches::Call::isWarmUp);
        std::vector<Arm> arms;
        for (const Launches::Call& call : launches.calls) {
            if (!call.isWarmUp || onlyWarmsUp) {
                arms.push_back(armOfCall(script, call));
            }
        }
        if (arms.empty()) {
            Recipe recipe = launches.recipeOf(script.file, launches.servers, std::nullopt);
            measure(recipe, std::nullopt);
            arms.push_back(armFor(std::move(recipe)));
        }
        shareClaims(claimsOfPath(script.file), arms);
        return arms;
    }

    void addSweep(const std::vector<const FollowedScript*>& scripts)
    {
        Sweep sweep;
        sweep.origin = scripts.front()->file->path();
        sweep.name = m_tree.source.file.empty() ? sweep.origin : fileNameOf(sweep.origin);
        sweep.at = Location::named(scripts.front()->file, {}, sweep.name);
        Workloads workloads;
        for (const FollowedScript* script : scripts) {
            for (Arm& arm : armsOf(*script)) {
                const Recipe& recipe = arm.recipes.front();
                const std::string series = fmt::format("{} {} {}", recipe.textOf("benchmark.model"),
                                                       frameworkOf(recipe.engine), recipe.speculates());
                workloads.add(series, std::move(arm));
            }
        }
        sweep.blocks = workloads.curves();
        m_tree.result.sweeps.push_back(std::move(sweep));
    }

    const Resolving& m_tree;
    std::set<std::string> m_inherited = workflowVariables();
    std::vector<FollowedScript> m_followed;
    /// Those that are read as part of another.
    std::set<std::string> m_used;
    std::map<std::string, std::string> m_failures;
    std::size_t m_calls = 0;
};

void readPlainScripts(const std::vector<std::string>& paths, const Resolving& tree)
{
    PlainScriptReader(tree).read(paths);
}

} // namespace

extern const RecipeLayout scriptLayout{RecipeLayout::Role::Routed, isScript, readPlainScripts};

} // namespace sweepscope
