#include "core/recipes/scripts/scripts.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::size_t mostStepsOfAllPoints = 3'000'000;
constexpr std::size_t mostLaunches = 2'000;

std::set<std::string> ownNamesOf(std::string_view script)
{
    return shell::namesBefore(script, {"=", "+=", ":-", ":=", ":+"});
}

/// The first of each name counts.
void addDefaults(std::string_view script, std::map<std::string, std::string>& defaults)
{
    for (auto start = script.find("${"); start != std::string_view::npos; start = script.find("${", start + 1)) {
        const std::string_view inner = script.substr(start + 2, script.find_first_of("}\n", start) - start - 2);
        const std::size_t sign = std::min(inner.find(":-"), inner.find(":="));
        if (sign != std::string_view::npos && sign + 2 < inner.size() && !contains(inner, "$")) {
            defaults.emplace(inner.substr(0, sign), inner.substr(sign + 2));
        }
    }
}

/// The two functions of InferenceX's library that its scripts branch on.
shell::Truth statusOf(const shell::Command& command)
{
    const shell::Variable* offloading = command.state.find("KV_OFFLOADING");
    const bool asks =
        isOneOf(command.words.front().text.str(), {"agentic_kv_offload_enabled", "require_agentic_kv_offload_backend"});
    return asks && offloading != nullptr ? opposite(shell::matches(offloading->joined(0), {"none", 0}))
                                         : shell::Truth::Maybe;
}

std::size_t sharedStart(const std::vector<std::string_view>& left, const std::vector<std::string_view>& right)
{
    return static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

std::size_t sharedEnd(std::vector<std::string_view> left, std::vector<std::string_view> right)
{
    std::ranges::reverse(left);
    std::ranges::reverse(right);
    return sharedStart(left, right);
}

} // namespace

Scripts::Parsed& Scripts::parsed(const TextFilePtr& file)
{
    if (!m_parsed.contains(file.get())) {
        m_parsed.emplace(file.get(), Parsed{shell::parse(m_sources.textOf(file), m_sources), ownNamesOf(file->text())});
    }
    return m_parsed.at(file.get());
}

Outcome<Launches> Scripts::follow(const TextFilePtr& file, const Start& start)
{
    return follow(parsed(file), start);
}

Outcome<Launches> Scripts::follow(const shell::Words& command, const Start& start)
{
    shell::Statement statement;
    statement.kind = shell::Statement::Kind::Simple;
    std::string text;
    for (const shell::Word& word : command) {
        shell::Part& part = statement.words.emplace_back().emplace_back();
        part.quoted = true;
        part.offset = statement.offset = word.text.empty() ? statement.offset : word.text.offsetOf(0);
        part.literal = word.text;
        text += word.text.str() + " ";
    }
    Parsed script{std::move(statement), ownNamesOf(text)};
    return follow(script, start);
}

Outcome<Launches> Scripts::follow(Parsed& script, const Start& start)
{
    if (!script.syntax) {
        return failure("its script could not be parsed: " + describe(script.syntax.error()));
    }
    Launches launches;
    std::vector<const Parsed*> followed{&script};
    // A variable that the scripts only read must come from somewhere.
    const auto mayBeInherited = [&](const std::string& name) {
        return (start.inherited != nullptr && start.inherited->contains(name)) ||
               std::ranges::none_of(followed, [&name](const Parsed* each) { return each->own.contains(name); });
    };
    const auto open = [&](const std::string& path, std::size_t offset) -> const shell::Statement* {
        const TextFilePtr file = find(path, m_sources.placeOf(offset).file->path());
        if (!file || !parsed(file).syntax) {
            return nullptr;
        }
        addOnce(followed, &parsed(file));
        addOnce(launches.scripts, file);
        return &*parsed(file).syntax;
    };
    const auto isOverfull = [&launches] { return launches.calls.size() + launches.servers.size() > mostLaunches; };
    const auto note = [&](const shell::Command& command) {
        if (!isOverfull()) {
            launches.note(command, m_sources, start.files);
        }
        return statusOf(command);
    };
    const shell::Surroundings surroundings{
        start.environment,   mayBeInherited, {std::string(start.followsLibrary ? "" : libraryName)}, {}, open,
        start.hasNoArguments};
    const shell::Effort effort = script.steps > mostStepsOfAllPoints
                                     ? shell::Effort()
                                     : shell::trace(*script.syntax, m_sources, surroundings, note);
    script.steps += effort.steps;
    if (!effort.finished || isOverfull()) {
        return failure(std::string("its script is too long or too recursive to follow"));
    }
    return launches;
}

shell::Text Scripts::textOf(const TextFilePtr& file, const yaml::Node& scalar)
{
    return tracedText(*file, scalar, m_sources.add(file));
}

shell::Text Scripts::textOf(const Location& value)
{
    yaml::Node scalar;
    scalar.position = value.valuePosition;
    scalar.text = value.value;
    return textOf(value.file, scalar);
}

std::map<std::string, std::string> Scripts::defaultsOf(const TextFilePtr& file)
{
    auto& known = parsed(file).defaults;
    if (!known) {
        std::map<std::string, std::string> defaults;
        addDefaults(file->text(), defaults);
        if (const TextFilePtr library = find(libraryName, file->path())) {
            addDefaults(library->text(), defaults);
        }
        known = std::move(defaults);
    }
    return *known;
}

TextFilePtr Scripts::find(std::string_view path, std::string_view from) const
{
    if (!m_byName) {
        m_byName.emplace();
        for (const std::string& each : m_documents.startingWith("")) {
            if (shell::isScriptName(each) || each.ends_with(".env")) {
                m_byName->emplace(fileNameOf(each), &each);
            }
        }
    }
    std::vector<std::string_view> wanted = split(path, "/");
    std::erase(wanted, ".");
    // The longest fitting end decides, and then the nearest folder.
    std::multimap<std::pair<std::size_t, std::size_t>, const std::string*, std::greater<>> ranked;
    for (auto [each, end] = m_byName->equal_range(fileNameOf(path)); each != end; ++each) {
        const auto parts = split(*each->second, "/");
        const std::size_t fitting = sharedEnd(wanted, parts);
        // An absolute path outside the tree may end in the same name by chance.
        if (fitting > 1 || !path.starts_with('/') || contains(path, "..") ||
            folderOf(*each->second) == folderOf(from)) {
            ranked.emplace(std::pair(fitting, sharedStart(split(from, "/"), parts)), each->second);
        }
    }
    return !ranked.empty() && ranked.count(ranked.begin()->first) == 1 ? m_documents.text(*ranked.begin()->second)
                                                                       : nullptr;
}

Scripts::Variables variablesOf(const std::map<std::string, std::string>& environment)
{
    Scripts::Variables variables;
    for (const auto& [name, value] : environment) {
        variables.emplace(name, shell::Text(value, shell::Text::nowhere));
    }
    return variables;
}

} // namespace sweepscope
