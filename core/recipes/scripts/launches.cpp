#include "core/recipes/scripts/launches.h"

#include "core/recipes/commands/command_flags.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sweepscope {
namespace {

const std::string serverSection(name(EngineRole::Aggregated));

/// Settings that the script wrote to a file for the server. Flags win over those.
void addConfigFile(const shell::State& state, const std::map<std::string, shell::Text>& given,
                   const shell::Sources& sources, Written& written)
{
    for (const std::string_view flag : {"config", "extra-llm-api-options", "extra-engine-args"}) {
        auto named = written.find(keyOf(EngineRole::Aggregated, flag));
        if (!named) {
            continue;
        }
        const auto found = state.files.find(replaced(named->value, "…", {&shell::Text::gap, 1}));
        const auto mounted = given.find(std::string(fileNameOf(named->value)));
        shell::Text text = mounted == given.end() ? shell::Text() : mounted->second;
        text = found == state.files.end() ? text : found->second;
        const bool isCut = trimmed(text.str()).ends_with(fmt::format("\n{}", shell::Text::gap)) ||
                           text.str().ends_with(shell::Text::gap);
        text = isCut ? text.part(0, text.str().rfind('\n', text.str().rfind(shell::Text::gap)) + 1) : text;
        Written fromFile;
        if (!fromFile.addMapping(serverSection, text, sources) || isCut) {
            named->basis = Location::Basis::Unresolved;
            written.gaps.try_emplace(serverSection, *named);
        }
        for (const auto& [key, value] : Written::Locations(fromFile.values)) {
            if (value.value.starts_with('{') && !written.values.contains(key)) {
                fromFile.addValue(key, value, {value.value, value.file->offsetOf(value.valuePosition)},
                                  shell::Sources(value.file));
            }
        }
        written.values.merge(fromFile.values);
        written.sections.merge(fromFile.sections);
    }
}

/// Those whose names start with one of `starts`.
void addExports(const shell::State& state, const std::string& section, std::initializer_list<std::string_view> starts,
                const shell::Sources& sources, Written& written)
{
    for (const auto& [name, variable] : state.variables) {
        if (!variable || !variable->exported || variable->isArray || variable->items.empty() ||
            std::ranges::none_of(starts, [&own = name](std::string_view start) { return own.starts_with(start); })) {
            continue;
        }
        // What the workflow exported, and the script left alone, is no setting of the script.
        if (const std::size_t offset = variable->assignedAt; offset != shell::Text::nowhere) {
            written.addValue(fmt::format("{}.env.{}", section, name), locationAt(offset, sources, name),
                             variable->joined(offset), sources);
        }
    }
}

/// Of a program that is started in several ways, only what they agree on is known.
void keepAgreed(Written& kept, const Written& other)
{
    for (auto& [key, at] : kept.values) {
        if (const auto theirs = other.find(key); !theirs || theirs->value != at.value) {
            at.basis = Location::Basis::Unresolved;
        }
    }
    for (auto [key, at] : other.values) {
        at.basis = Location::Basis::Unresolved;
        kept.values.try_emplace(key, std::move(at));
    }
    kept.gaps.insert(other.gaps.begin(), other.gaps.end());
}

/// By a word in the call, such as its folder, or in the lines that lead up to it.
bool isWarmUp(const shell::Words& command, const Location& at)
{
    const auto speaksOfIt = [](std::string_view text) {
        const std::string lower = replaced(replaced(replaced(lowercase(text), "-", ""), "_", ""), " ", "");
        return contains(lower, "warmup") || contains(lower, "warmingup");
    };
    for (int line = at.position.line - 1; line >= at.position.line - 2; --line) {
        const std::string_view text = trimmed(at.file->line(line));
        if (callsAClient(text)) {
            break;
        }
        if ((text.starts_with('#') || text.starts_with("echo") || text.ends_with('{')) && speaksOfIt(text) &&
            split(text, " ").size() < 8 && !contains(lowercase(text), "complete") &&
            !contains(lowercase(text), "done")) {
            return true;
        }
    }
    return std::ranges::any_of(command, [&](const shell::Word& word) {
        return !word.text.str().starts_with('-') && speaksOfIt(word.text.str());
    });
}

bool isInstalledCode(const shell::Word& word)
{
    return std::ranges::any_of(std::array{"site-packages", "dist-packages", "/sgl-workspace"},
                               [&word](std::string_view folder) { return contains(word.text.str(), folder); });
}

bool namesAnEngineWheel(const shell::Word& word)
{
    const std::string name = lowercase(fileNameOf(word.text.str()));
    const std::string package = name.substr(0, name.find_first_of(name.ends_with(".whl") ? "-" : "=<>[@."));
    return isOneOf(package, {"vllm", "sglang", "sgl-kernel", "sgl_kernel", "tensorrt_llm", "tensorrt-llm", "aiter"});
}

bool patchesEngine(const shell::Words& command)
{
    const auto has = [&command](std::string_view start) {
        return std::ranges::any_of(command,
                                   [start](const shell::Word& word) { return word.text.str().starts_with(start); });
    };
    const std::string_view program = fileNameOf(command.front().text.str());
    if (program == "sed") {
        return has("-i") && (isInstalledCode(command.back()) || command.back().text.str().ends_with(".py"));
    }
    if (program.starts_with("pip") || program.starts_with("python") || program == "uv") {
        return has("install") && std::ranges::any_of(command, namesAnEngineWheel);
    }
    return program == "patch" || (program == "git" && has("apply") && !has("--check")) ||
           (program == "cp" && isInstalledCode(command.back()));
}

} // namespace

EngineRole Launches::Server::role() const
{
    const auto mode = written.find("aggregated.disaggregation-mode");
    const auto transfer = written.find("aggregated.kv-transfer-config.kv-role");
    const std::string said = mode ? mode->value : transfer.value_or(Location()).value;
    if (isOneOf(said, {"prefill", "kv_producer"}) || written.find("aggregated.is-prefill-worker")) {
        return EngineRole::Prefill;
    }
    return isOneOf(said, {"decode", "kv_consumer"}) ? EngineRole::Decode : EngineRole::Aggregated;
}

void Launches::note(const shell::Command& command, const shell::Sources& sources,
                    const std::map<std::string, shell::Text>& files)
{
    const shell::Words& words = command.words;
    Written written;
    if (const auto client = findClient(words)) {
        if (client->client == Client::Replay || client->client == Client::Aiperf) {
            addExports(command.state, "benchmark", {"AIPERF_", "AGENTIC_", "WEKA_"}, sources, written);
        }
        // The library's replay takes its settings from variables alone.
        addFlags(client->client == Client::Replay ? shell::Words{words[client->word]} : words,
                 {client->engine, client->client == Client::Replay ? 0 : client->word, client->client}, "benchmark",
                 sources, written);
        const bool warmsUp = isWarmUp(words, written.sections.at("benchmark"));
        calls.push_back({client->client, std::move(written), servers.size(), command.uncertain, warmsUp});
    } else if (const auto server = findServer(words)) {
        addExports(command.state, serverSection, {""}, sources, written);
        addFlags(words, *server, serverSection, sources, written);
        addConfigFile(command.state, files, sources, written);
        servers.push_back({server->engine, std::move(written)});
    } else if (patchesEngine(words)) {
        addOnce(patches,
                locationAt(words.front().text.offsetOf(0), sources, std::string(fileNameOf(words.front().text.str()))));
    }
}

std::optional<Launches::Call> Launches::lastCall() const
{
    std::optional<Call> kept;
    for (const Call& call : calls) {
        if (kept && call.isUncertain) {
            keepAgreed(kept->written, call.written);
        } else {
            kept = call;
        }
    }
    return kept;
}

Recipe Launches::recipeOf(const TextFilePtr& file, std::span<const Server> started,
                          const std::optional<Call>& call) const
{
    Recipe recipe;
    recipe.kind = Recipe::Kind::Script;
    recipe.file = file;
    recipe.scripts = scripts;
    recipe.patches = patches;
    std::map<EngineRole, Written> roles;
    for (const Server& server : started) {
        if (const auto [kept, isFirst] = roles.try_emplace(server.role(), server.written); !isFirst) {
            keepAgreed(kept->second, server.written);
        }
        recipe.engine = server.engine;
    }
    for (auto& [role, written] : roles) {
        recipe.written.add(role == EngineRole::Aggregated ? std::move(written) : written.inRole(role));
    }
    if (call) {
        recipe.client = call->client;
        recipe.written.add(call->written);
    }
    return recipe;
}

} // namespace sweepscope
