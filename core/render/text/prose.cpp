#include "core/render/text/prose.h"

#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sweepscope {
namespace {

bool isEmpty(const Prose::Block& block)
{
    return std::visit(Overloaded{[](const Prose::Paragraph& each) { return each.text.empty() && each.lead.empty(); },
                                 [](const Prose::List& each) { return each.items.empty(); },
                                 [](const Prose::Tasks& each) { return each.items.empty(); },
                                 [](const Table& each) { return each.rows.empty(); },
                                 [](const Prose::Links& each) { return each.targets.empty(); },
                                 [](const auto& /*other*/) { return false; }},
                      block);
}

std::string textOf(const Prose::Paragraph& paragraph)
{
    return std::string(trimmed(printable(paragraph.lead + " " + paragraph.text)));
}

/// At the start of a line, a sign or a number would begin a list or a rule.
std::string markdownOf(const Prose::Paragraph& paragraph)
{
    std::string text = markdownText(trimmed(paragraph.text));
    if (!paragraph.lead.empty()) {
        return fmt::format("**{}**{}{}", markdownText(trimmed(paragraph.lead)), text.empty() ? "" : " ", text);
    }
    const std::size_t at = text.find_first_not_of("0123456789");
    if (at != std::string::npos && contains(at == 0 ? "-+=" : ".)", text.substr(at, 1))) {
        text.insert(at, 1, '\\');
    }
    return text;
}

std::string markdownOf(const Prose::Picture& picture)
{
    if (picture.dark.empty()) {
        return fmt::format("![{}]({})\n", markdownText(picture.description), picture.light);
    }
    return fmt::format("<picture>\n  <source media=\"(prefers-color-scheme: dark)\" srcset=\"{}\">\n"
                       "  <img src=\"{}\" alt=\"{}\">\n</picture>\n",
                       htmlText(picture.dark), htmlText(picture.light), htmlText(picture.description));
}

std::string markdownOf(const Prose::Links& links)
{
    std::vector<std::string> parts;
    parts.reserve(links.targets.size());
    for (const auto& [name, url] : links.targets) {
        parts.push_back(url.empty() ? markdownText(name) : fmt::format("[{}]({})", markdownText(name), url));
    }
    return fmt::format("{} {}.\n", markdownText(links.lead), listed(parts));
}

std::string bulleted(const Prose::List& list, std::string (*spell)(const Prose::Paragraph&))
{
    std::string text;
    for (const Prose::Paragraph& item : list.items) {
        text += fmt::format("- {}\n", spell(item));
    }
    return text;
}

std::string bulleted(const Prose::Tasks& tasks, std::string (*spell)(const Prose::Paragraph&))
{
    std::string text;
    for (const Prose::Task& task : tasks.items) {
        text += fmt::format("- [{}] {}\n", task.isDone ? 'x' : ' ', spell(task.words));
    }
    return text;
}

} // namespace

void Prose::add(Block block)
{
    if (!isEmpty(block)) {
        m_blocks.push_back(std::move(block));
    }
}

void Prose::addUnder(int level, std::string heading, Block block)
{
    if (!isEmpty(block)) {
        add(Heading{level, std::move(heading)});
        add(std::move(block));
    }
}

void Prose::rewrite(const std::function<std::string(const std::string&)>& change)
{
    const auto inParagraph = [&change](Paragraph& each) { each = {change(each.text), change(each.lead)}; };
    const auto inTable = [&change](Table& table) {
        for (auto& row : table.rows) {
            for (Cell& cell : row) {
                cell.text = cell.isFigure ? cell.text : change(cell.text);
            }
        }
    };
    for (Block& block : m_blocks) {
        std::visit(Overloaded{inParagraph, inTable, [&](Heading& each) { each.text = change(each.text); },
                              [&](List& each) { std::ranges::for_each(each.items, inParagraph); },
                              [&](Tasks& each) { std::ranges::for_each(each.items, inParagraph, &Task::words); },
                              [&](Picture& each) { each.description = change(each.description); },
                              [&](Command& each) { each.line = change(each.line); }, [](auto& /*ours*/) {}},
                   block);
    }
}

std::string Prose::text() const
{
    std::string text;
    bool isUnderHeading = true;
    for (const Block& block : m_blocks) {
        text += std::exchange(isUnderHeading, std::holds_alternative<Heading>(block)) ? "" : "\n";
        text += std::visit(Overloaded{[](const Heading& each) { return printable(each.text) + "\n"; },
                                      [](const Paragraph& each) { return textOf(each) + "\n"; },
                                      [](const List& each) { return bulleted(each, textOf); },
                                      [](const Tasks& each) { return bulleted(each, textOf); },
                                      [](const Table& each) { return asText(each); },
                                      [](const auto& /*forMarkdown*/) { return std::string(); }},
                           block);
    }
    return text;
}

std::string Prose::markdown() const
{
    std::vector<std::string> parts;
    parts.reserve(m_blocks.size());
    for (const Block& block : m_blocks) {
        parts.push_back(std::visit(
            Overloaded{[](const Heading& each) {
                           return fmt::format("{:#<{}} {}\n", "", each.level, markdownText(each.text));
                       },
                       [](const Paragraph& each) { return markdownOf(each) + "\n"; },
                       [](const List& each) { return bulleted(each, markdownOf); },
                       [](const Tasks& each) { return bulleted(each, markdownOf); },
                       [](const Table& each) { return asMarkdown(each); },
                       // One line that starts with the program's name cannot close its fence.
                       [](const Command& each) { return fmt::format("```sh\n{}\n```\n", printable(each.line)); },
                       [](const Fold& each) {
                           return fmt::format("<details>\n<summary>{}</summary>\n", htmlText(each.summary));
                       },
                       [](const Unfold& /*end*/) { return std::string("</details>\n"); },
                       [](const Tiles& /*forTheWeb*/) { return std::string(); },
                       [](const auto& each) { return markdownOf(each); }},
            block));
    }
    std::erase(parts, "");
    return join(parts, "\n");
}

} // namespace sweepscope
