#include "core/yaml/sections.h"

#include "core/base/text.h"
#include "core/yaml/parser.h"

#include <algorithm>
#include <map>

namespace sweepscope::yaml {
namespace {

constexpr auto npos = std::string_view::npos;

bool isKeyCharacter(char character)
{
    return isDigit(character) || (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           character == '-' || character == '_' || character == '.';
}

std::string_view plainKeyOf(std::string_view line)
{
    const std::string_view key(line.begin(), std::ranges::find_if_not(line, isKeyCharacter));
    const std::string_view rest = trimmed(line.substr(key.size()));
    return line.substr(key.size()).starts_with(':') && (rest == ":" || rest.starts_with(": #")) ? key : "";
}

bool hasOutsideComments(std::string_view text, char sign)
{
    for (auto at = text.find(sign); at != npos; at = text.find(sign, at + 1)) {
        const std::size_t lineStart = text.rfind('\n', at) + 1;
        const std::string_view before = trimmed(text.substr(lineStart, at - lineStart));
        // A quote may end a text that only looks like a comment.
        if (!before.starts_with('#') || before.find_first_of("\"'") != npos) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<Section> sectionsOf(const TextFile& file)
{
    const std::string_view text = file.text();
    std::vector<Section> sections;
    for (int line = 1; line <= file.lineCount(); ++line) {
        const std::string_view rest = text.substr(file.offsetOf({line, 1}));
        if (rest.empty() || std::string_view(" \t\r\n#").find(rest.front()) != npos) {
            continue;
        }
        if (!sections.empty()) {
            sections.back().text.remove_suffix(rest.size());
        }
        sections.push_back({line, rest, plainKeyOf(file.line(line))});
    }
    for (Section& section : sections) {
        if (hasOutsideComments(section.text, '&') || hasOutsideComments(section.text, '*')) {
            section.key = {};
        }
    }
    return sections;
}

NodePtr parseWithout(const TextFile& file, std::span<const Section> skipped)
{
    std::string text;
    std::string_view rest = file.text();
    for (const Section& section : skipped) {
        const auto start = static_cast<std::size_t>(section.text.data() - rest.data());
        text.append(rest.substr(0, start)).append(section.key).append(":");
        text.append(static_cast<std::size_t>(std::ranges::count(section.text, '\n')), '\n');
        rest.remove_prefix(start + section.text.size());
    }
    NodePtr root = parse(text.append(rest), file.path()).value_or(nullptr);
    if (!root) {
        return nullptr;
    }
    std::multimap<std::string_view, const Entry*> entries;
    for (const Entry& entry : root->entries) {
        entries.emplace(entry.key, &entry);
    }
    const bool isSound = std::ranges::all_of(skipped, [&entries](const Section& section) {
        const Entry* entry = entries.count(section.key) == 1 ? entries.find(section.key)->second : nullptr;
        return entry != nullptr && entry->keyPosition == Position{section.line, 1} && entry->value->isNull();
    });
    return isSound ? root : nullptr;
}

} // namespace sweepscope::yaml
