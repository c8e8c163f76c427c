#include "core/support/lists.h"
#include "core/support/shell/scanner.h"
#include "core/support/shell/tracer.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sweepscope::shell {
namespace {

/// "-c", "-lc" and the like.
bool isShellsCommandOption(std::string_view word)
{
    return word.size() <= 4 && word.starts_with('-') && !word.starts_with("--") && word.ends_with('c');
}

/// NAME=value, as env and docker's -e take it, or a list of those after srun's --export=.
void exportAssignments(const Word& word, State& state)
{
    const std::string& text = word.text.str();
    const bool isList = text.starts_with("--export=");
    const std::string_view rest = std::string_view(text).substr(text.starts_with("--") ? text.find('=') + 1 : 0);
    for (const std::string_view each : isList || text.starts_with("--env=") || !text.starts_with('-')
                                           ? split(rest, isList ? "," : "")
                                           : std::vector<std::string_view>()) {
        const std::string name(each.substr(0, each.find('=')));
        if (name.size() < each.size() && std::ranges::all_of(name, isNameCharacter)) {
            const auto start = static_cast<std::size_t>(each.data() - text.data());
            const Text value = word.text.part(start + name.size() + 1, each.size() - name.size() - 1);
            state.set(name, {{{value, word.uncertain}}, false, true, word.text.offsetOf(start)});
        }
    }
}

} // namespace

bool isScriptName(std::string_view path)
{
    return std::ranges::any_of(std::array{".sh", ".bash", ".slurm", ".sbatch"},
                               [path](std::string_view ending) { return path.ends_with(ending); });
}

std::set<std::string> namesBefore(std::string_view script, std::initializer_list<std::string_view> operators)
{
    std::set<std::string> names;
    for (const std::string_view sign : operators) {
        for (auto end = script.find(sign); end != std::string_view::npos; end = script.find(sign, end + 1)) {
            std::size_t start = end;
            while (start > 0 && isNameCharacter(script[start - 1])) {
                --start;
            }
            names.emplace(script.substr(start, end - start));
        }
    }
    return names;
}

std::string Tracer::pathFromHere(const std::string& path) const
{
    const Variable* here = m_state.find("PWD");
    const bool isRelative = !path.starts_with('/') && !path.starts_with(Text::gap);
    return isRelative && here != nullptr ? here->joined(0).str() + "/" + path : path;
}

const Statement* Tracer::opened(const std::string& path, std::size_t offset) const
{
    const Statement* script = m_surroundings.open ? m_surroundings.open(pathFromHere(path), offset) : nullptr;
    return isAmong(script, m_scripts) ? nullptr : script;
}

const Statement* Tracer::parsed(const Text& text)
{
    m_steps += text.str().size() / bytesPerStep;
    auto script = parse(text, m_sources);
    return script ? &m_parsed.emplace_back(std::move(*script)) : nullptr;
}

Truth Tracer::evaluate(const Statement& command, const Words& words)
{
    const Text text = Variable{{words.begin() + 1, words.end()}, true}.joined(command.offset);
    if (const Statement* script =
            text.str().find_first_not_of(std::string{' ', Text::gap}) != std::string::npos ? parsed(text) : nullptr) {
        return run(*script);
    }
    // It comes from a program, which may print any assignment that its source spells out.
    for (const std::string& name : namesBefore(literalsOf(command), {"="})) {
        forget(name, command.offset);
    }
    return Truth::Maybe;
}

Truth Tracer::include(const std::string& path, std::size_t offset)
{
    if (isAmong(fileNameOf(path), m_surroundings.knownLibraries)) {
        return Truth::Maybe;
    }
    const Statement* script = opened(path, offset);
    if (!script) {
        // A virtual environment sets nothing but paths.
        m_hasHiddenAssignments = m_hasHiddenAssignments || !path.ends_with("/activate");
        return Truth::Maybe;
    }
    m_scripts.push_back(script);
    m_calls.emplace_back();
    const Truth status = finishCall(*script);
    m_scripts.pop_back();
    return status;
}

void Tracer::followStartedScript(const Words& words, std::size_t offset)
{
    const bool startsOthers =
        isOneOf(fileNameOf(words.front().text.str()), {"sbatch", "srun", "docker", "exec", "nohup"});
    bool hasShell = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i].text.str();
        if (hasShell && isShellsCommandOption(word) && i + 1 < words.size()) {
            if (const Statement* script = parsed(words[i + 1].text)) {
                runAsProcess(*script, std::span(words).first(i), {});
            }
            return;
        }
        const bool mayBeRun = (i == 0 || hasShell || startsOthers) && isScriptName(word);
        if (const Statement* script = mayBeRun ? opened(word, offset) : nullptr) {
            runAsProcess(*script, std::span(words).first(i), std::span(words).subspan(i + 1));
            return;
        }
        hasShell = hasShell || isOneOf(fileNameOf(word), {"bash", "sh"});
    }
}

void Tracer::runAsProcess(const Statement& script, std::span<const Word> wrapper, std::span<const Word> arguments)
{
    State outer = snapshot();
    std::erase_if(m_state.variables, [](const auto& entry) { return !entry.second || !entry.second->exported; });
    for (const Word& word : wrapper) {
        exportAssignments(word, m_state);
    }
    m_state.set("@", {{arguments.begin(), arguments.end()}, true});
    auto functions = m_functions;
    auto calls = std::exchange(m_calls, {});
    auto loops = std::exchange(m_loops, {});
    m_scripts.push_back(&script);
    run(script);
    m_scripts.pop_back();
    m_loops = std::move(loops);
    m_calls = std::move(calls);
    m_functions = std::move(functions);
    outer.files = std::move(m_state.files);
    m_state = std::move(outer);
}

} // namespace sweepscope::shell
