#include "core/recipes/inferencex/launchers.h"

#include "core/model/canonical_names.h"
#include "core/recipes/scripts/scripts.h"
#include "core/support/lists.h"
#include "core/support/shell/trace.h"
#include "core/support/text.h"

namespace sweepscope {
namespace {

/// The part of a path from `folder` on: what comes before it is the workspace or the clone, wherever those are.
std::string from(std::string_view folder, std::string_view path)
{
    while (path.ends_with('/') || path.ends_with("/.") || path.ends_with("/*")) {
        path.remove_suffix(1);
    }
    const std::string padded = "/" + std::string(path) + "/";
    const auto start = padded.find("/" + std::string(folder) + "/");
    const std::string_view tail = start == std::string::npos ? "" : path.substr(start);
    return tail.find(shell::Text::gap) == std::string_view::npos ? std::string(tail) : "";
}

void noteCopy(const shell::Words& command, LaunchPlan& plan)
{
    if (command.size() < 3) {
        return;
    }
    const std::string& source = command[command.size() - 2].text.str();
    const std::string& target = command.back().text.str();
    LaunchPlan::Copy copy{from("benchmarks", source), from("recipes", target)};
    if (copy.from.empty() || copy.to.empty()) {
        return;
    }
    const bool copiesContents = source.ends_with("/.") || source.ends_with("/*");
    if (target.ends_with('/') && !copiesContents && !contains(command[1].text.str(), "T")) {
        copy.to.append("/").append(fileNameOf(copy.from));
    }
    plan.copies.push_back(std::move(copy));
}

std::vector<Location> checkpointsIn(const shell::State& state, const shell::Sources& sources)
{
    std::vector<Location> found;
    for (const char* name : {"MODEL", "MODEL_PATH"}) {
        const shell::Variable* variable = state.find(name);
        if (variable == nullptr || variable->assignedAt == shell::Text::nowhere) {
            continue;
        }
        for (const shell::Word& value : variable->items) {
            const std::string& path = value.text.str();
            const auto parts = split(path, "/");
            if (parts.size() > 1 && parts.back().find(shell::Text::gap) == std::string_view::npos) {
                found.push_back(locationAt(value.text.offsetOf(0), sources, name));
                found.back().value = replaced(path, {&shell::Text::gap, 1}, "/…");
            }
        }
    }
    return found;
}

} // namespace

std::span<const std::string> Launchers::launchersOf(std::string_view runner) const
{
    const std::string prefix = m_checkout + "runners/launch_";
    const auto own = m_documents.startingWith(prefix + std::string(runner.substr(runner.rfind(':') + 1)) + ".sh");
    return own.empty() ? m_documents.startingWith(prefix + canonical::familyOfRunner(runner) + "-") : own;
}

const LaunchPlan& Launchers::planFor(const std::string& runner, Environment environment)
{
    const auto [entry, isNew] = m_plans.try_emplace({runner, std::move(environment)});
    if (isNew) {
        for (const std::string& path : launchersOf(runner)) {
            follow(path, entry->first.second, entry->second);
        }
    }
    return entry->second;
}

void Launchers::follow(const std::string& path, const Environment& environment, LaunchPlan& plan)
{
    const auto [entry, isNew] = m_syntax.try_emplace(path);
    std::optional<shell::Statement>& syntax = entry->second;
    if (const TextFilePtr file = isNew && path.ends_with(".sh") ? m_documents.text(path) : nullptr) {
        if (auto parsed = shell::parse(shell::Sources().textOf(file), shell::Sources(file))) {
            syntax = std::move(*parsed);
        }
    }
    if (!syntax) {
        return;
    }
    const auto exists = [this](const std::string& name) {
        const std::string local = from("benchmarks", name);
        return local.ends_with(".sh") ? shell::truthOf(m_documents.has(m_checkout + local)) : shell::Truth::Maybe;
    };
    const auto mayBeInherited = [](const std::string& name) { return !name.ends_with("_OVERRIDE"); };
    const shell::Sources sources(m_documents.text(path));
    std::vector<Location> checkpoints;
    shell::trace(*syntax, sources, {variablesOf(environment), mayBeInherited, {"slurm_utils.sh"}, exists},
                 [&](const shell::Command& command) {
                     note(command.words, plan);
                     if (isOneOf(command.words.front().text.str(), {"srun", "sbatch", "srtctl", "docker", "bash"})) {
                         checkpoints = checkpointsIn(command.state, sources);
                     }
                     return shell::Truth::Maybe;
                 });
    moveAll(checkpoints, plan.checkpoints);
}

void Launchers::note(const shell::Words& command, LaunchPlan& plan) const
{
    const std::string& program = command.front().text.str();
    if (program == "cp") {
        noteCopy(command, plan);
        return;
    }
    const bool editsInPlace =
        std::ranges::any_of(command, [](const shell::Word& word) { return word.text.str().starts_with("-i"); }) &&
        (program == "sed" || program == "find");
    for (const shell::Word& word : command) {
        if (editsInPlace) {
            addOnce(plan.edits, word.text.str());
        } else if (contains(word.text.str(), ".sh")) {
            const std::string script = from("benchmarks", word.text.str());
            if (script.ends_with(".sh") && m_documents.has(m_checkout + script)) {
                addOnce(plan.scripts, script);
            }
        }
    }
}

const std::set<std::string>& Launchers::inheritedVariables()
{
    if (!m_inherited.empty()) {
        return m_inherited;
    }
    m_inherited = workflowVariables();
    for (const std::string_view prefix : {"runners/launch_", "benchmarks/benchmark_lib.sh"}) {
        for (const std::string& path : m_documents.startingWith(m_checkout + std::string(prefix))) {
            const TextFilePtr file = path.ends_with(".sh") ? m_documents.text(path) : nullptr;
            m_inherited.merge(shell::namesBefore(file ? std::string_view(file->text()) : "", {"="}));
        }
    }
    return m_inherited;
}

} // namespace sweepscope
