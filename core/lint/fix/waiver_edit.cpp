#include "core/lint/fix/waiver_edit.h"

#include "core/lint/config.h"
#include "core/support/text.h"
#include "core/support/yaml/parser.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// Plain where YAML can only read it as that text.
std::string yamlScalar(std::string_view text)
{
    const bool isPlain = (isLetter(text.front()) || isDigit(text.front())) && !parseBool(text) &&
                         lowercase(text) != "null" && text.find_first_of(":#,[]{}'\"") == std::string_view::npos;
    return isPlain ? std::string(text) : "'" + replaced(text, "'", "''") + "'";
}

/// The first line after the block of a top-level key, less the comments that lead up to the next key.
int lineAfterBlock(const TextFile& file, int header)
{
    int last = header;
    for (int line = header + 1; line <= file.lineCount(); ++line) {
        const std::string_view text = file.line(line);
        if (trimmed(text).empty() || trimmed(text).starts_with('#')) {
            continue;
        }
        if (!text.starts_with(' ') && !text.starts_with("- ") && text != "-") {
            break;
        }
        last = line;
    }
    return last + 1;
}

TextEdit insertionOf(const TextFilePtr& config, const yaml::Node& root, const std::vector<std::string>& entries)
{
    const std::string& text = config->text();
    const yaml::Entry* waivers = root.find("waivers");
    const std::size_t value = waivers ? config->offsetOf(waivers->value->position) : 0;
    const bool isFlow = waivers != nullptr && waivers->value->isSequence() && text.substr(value, 1) == "[";
    if (isFlow) {
        return {config, value + 1, value + 1,
                fmt::format("{{{}}}{}", join(entries, ", "), waivers->value->items.empty() ? "" : ", ")};
    }
    const std::string lineBreak = contains(text, "\r\n") ? "\r\n" : "\n";
    const bool hasItems = waivers != nullptr && !waivers->value->items.empty();
    const std::string indent(hasItems ? static_cast<std::size_t>(waivers->value->position.column - 1) : 2, ' ');
    const std::size_t at =
        waivers ? config->offsetOf({lineAfterBlock(*config, waivers->keyPosition.line), 1}) : text.size();
    return {config, at, at,
            fmt::format("{}{}{}- {}{}", at == 0 || text[at - 1] == '\n' ? "" : lineBreak,
                        waivers ? "" : "waivers:" + lineBreak, indent, join(entries, lineBreak + indent + "  "),
                        lineBreak)};
}

} // namespace

Outcome<FileChange> withWaiver(const TextFilePtr& config, const Finding& finding, std::string_view reason)
{
    const std::string line = squeezed(replaced(replaced(reason, "\r", " "), "\n", " "));
    if (line.empty()) {
        return failure(std::string("a waiver needs a reason"));
    }
    const auto root = yaml::parse(config->text(), config->path());
    if (!root) {
        return failure(describe(root.error()));
    }
    std::vector<std::string> entries{fmt::format("rule: {}", finding.rule),
                                     "sweep: " + yamlScalar(finding.sweep.empty() ? "*" : finding.sweep)};
    if (!finding.block.empty()) {
        entries.push_back("block: " + yamlScalar(finding.block));
    }
    entries.push_back("reason: " + yamlScalar(line));
    const TextEdit edit = insertionOf(config, **root, entries);
    FileChange change{config, std::string(config->text()).insert(edit.begin, edit.text)};

    std::vector<Problem> problems;
    const std::size_t before = parseConfig(config, config->path(), problems).waivers.size();
    const auto waivers =
        parseConfig(std::make_shared<const TextFile>(config->path(), change.after), config->path(), problems).waivers;
    if (waivers.size() != before + 1 || std::ranges::none_of(waivers, [&](const Waiver& each) {
            return each.covers(finding) && each.reason == line;
        })) {
        return failure(config->path() + " is not written in a form that can be edited safely");
    }
    return change;
}

} // namespace sweepscope
