#include "core/lint/fix/config_edit.h"

#include "core/lint/config.h"
#include "core/support/text.h"
#include "core/support/yaml/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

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

/// Adds an item, which is one scalar or the entries of a mapping, to the list under a top-level key.
TextEdit insertionOf(const TextFilePtr& config, const yaml::Node& root, const std::string& key,
                     const std::vector<std::string>& entries)
{
    const std::string& text = config->text();
    const yaml::Entry* list = root.find(key);
    const std::size_t value = list ? config->offsetOf(list->value->position) : 0;
    if (list != nullptr && list->value->isSequence() && text.substr(value, 1) == "[") {
        const std::string item = entries.size() > 1 ? fmt::format("{{{}}}", join(entries, ", ")) : entries.front();
        return {config, value + 1, value + 1, item + (list->value->items.empty() ? "" : ", ")};
    }
    if (list != nullptr && !list->value->text.empty() && !list->value->isNull() && entries.size() == 1) {
        // A lone scalar becomes a list.
        const std::string_view rest =
            config->line(list->value->position.line).substr(static_cast<std::size_t>(list->value->position.column - 1));
        return {config, value, value + trimmed(rest.substr(0, rest.find(" #"))).size(),
                fmt::format("[{}, {}]", yamlScalar(list->value->text), entries.front())};
    }
    const std::string lineBreak = contains(text, "\r\n") ? "\r\n" : "\n";
    const bool hasItems = list != nullptr && !list->value->items.empty();
    const std::string indent(hasItems ? static_cast<std::size_t>(list->value->position.column - 1) : 2, ' ');
    const std::size_t at = list ? config->offsetOf({lineAfterBlock(*config, list->keyPosition.line), 1}) : text.size();
    return {config, at, at,
            fmt::format("{}{}{}- {}{}", at == 0 || text[at - 1] == '\n' ? "" : lineBreak,
                        list ? "" : key + ":" + lineBreak, indent, join(entries, lineBreak + indent + "  "),
                        lineBreak)};
}

/// `isAsMeant` is given the config before and after.
Outcome<FileChange> withItem(const TextFilePtr& config, const std::string& key, const std::vector<std::string>& entries,
                             const std::function<bool(const LintConfig&, const LintConfig&)>& isAsMeant)
{
    const auto root = yaml::parse(config->text(), config->path());
    if (!root) {
        return failure(describe(root.error()));
    }
    const TextEdit edit = insertionOf(config, **root, key, entries);
    FileChange change{config, std::string(config->text()).replace(edit.begin, edit.end - edit.begin, edit.text)};
    std::vector<Problem> problems;
    if (!isAsMeant(
            parseConfig(config, config->path(), problems),
            parseConfig(std::make_shared<const TextFile>(config->path(), change.after), config->path(), problems))) {
        return failure(config->path() + " is not written in a form that can be edited safely");
    }
    return change;
}

} // namespace

Outcome<FileChange> withWaiver(const TextFilePtr& config, const Finding& finding, std::string_view reason)
{
    const std::string line = squeezed(replaced(replaced(reason, "\r", " "), "\n", " "));
    if (line.empty()) {
        return failure(std::string("a waiver needs a reason"));
    }
    std::vector<std::string> entries{fmt::format("rule: {}", finding.rule),
                                     "sweep: " + yamlScalar(finding.sweep.empty() ? "*" : finding.sweep)};
    if (!finding.block.empty()) {
        entries.push_back("block: " + yamlScalar(finding.block));
    }
    entries.push_back("reason: " + yamlScalar(line));
    return withItem(config, "waivers", entries, [&](const LintConfig& before, const LintConfig& after) {
        return after.waivers.size() == before.waivers.size() + 1 &&
               std::ranges::any_of(after.waivers,
                                   [&](const Waiver& each) { return each.covers(finding) && each.reason == line; });
    });
}

Outcome<FileChange> withLabelPattern(const TextFilePtr& config, const LabelPattern& pattern)
{
    return withItem(config, "labels-from", {yamlScalar(pattern.text())},
                    [&](const LintConfig& before, const LintConfig& after) {
                        return after.labelPatterns.size() == before.labelPatterns.size() + 1 &&
                               std::ranges::count(after.labelPatterns, pattern.text(), &LabelPattern::text) > 0;
                    });
}

} // namespace sweepscope
