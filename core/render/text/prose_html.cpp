#include "core/render/text/prose.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

namespace sweepscope {
namespace {

std::string_view classOf(Tone tone)
{
    constexpr std::array names{"plain", "good", "bad", "doubtful"};
    return names.at(static_cast<std::size_t>(tone));
}

std::string inlineHtml(const Prose::Paragraph& paragraph)
{
    return (paragraph.lead.empty() ? "" : fmt::format("<b>{}</b> ", htmlText(paragraph.lead))) +
           htmlText(paragraph.text);
}

std::string htmlOf(const Table& table)
{
    std::string text = R"(<div class="table"><table><thead><tr>)";
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
        const bool isNumber =
            std::ranges::any_of(table.rows, [column](const auto& row) { return row[column].number.has_value(); });
        text += fmt::format("<th{}><button>{}</button></th>", isNumber ? R"( class="number")" : "",
                            htmlText(table.headings[column]));
    }
    text += "</tr></thead><tbody>\n";
    for (const auto& row : table.rows) {
        text += "<tr>";
        for (const Cell& cell : row) {
            text += fmt::format("<td{}{}>{}</td>",
                                cell.tone == Tone::Plain ? "" : fmt::format(R"( class="{}")", classOf(cell.tone)),
                                cell.number ? fmt::format(R"( data-value="{}")", exact(cell.number.value_or(0))) : "",
                                htmlText(cell.shown()));
        }
        text += "</tr>\n";
    }
    return text + "</tbody></table></div>";
}

std::string htmlOf(const Prose::List& list)
{
    std::string items;
    for (const Prose::Paragraph& item : list.items) {
        items += fmt::format("<li>{}</li>\n", inlineHtml(item));
    }
    return fmt::format("<ul>{}</ul>", items);
}

std::string htmlOf(const Prose::Tasks& tasks)
{
    std::string items;
    for (const Prose::Task& task : tasks.items) {
        items += fmt::format("<li>{} {}</li>\n", task.isDone ? "☑" : "☐", inlineHtml(task.words));
    }
    return fmt::format("<ul>{}</ul>", items);
}

std::string htmlOf(const Prose::Links& links)
{
    std::vector<std::string> parts;
    parts.reserve(links.targets.size());
    for (const auto& [name, url] : links.targets) {
        parts.push_back(url.starts_with("https://")
                            ? fmt::format(R"(<a href="{}">{}</a>)", htmlText(url), htmlText(name))
                            : htmlText(name));
    }
    return fmt::format("<p>{} {}.</p>", htmlText(links.lead), listed(parts));
}

std::string htmlOf(const Prose::Tiles& tiles)
{
    std::string items;
    for (const Tile& tile : tiles.items) {
        items += fmt::format(R"(<div><b class="{}">{}</b><span>{}</span><small>{}</small></div>)", classOf(tile.tone),
                             htmlText(tile.value), htmlText(tile.label), htmlText(tile.note));
    }
    return fmt::format(R"(<div class="tiles">{}</div>)", items);
}

} // namespace

std::string Prose::html(const std::function<std::string(const Picture&)>& draw) const
{
    const Overloaded spell{
        [](const Heading& each) { return fmt::format("<h{0}>{1}</h{0}>", each.level, htmlText(each.text)); },
        [](const Paragraph& each) { return fmt::format("<p>{}</p>", inlineHtml(each)); },
        [](const Command& each) { return fmt::format("<pre>{}</pre>", htmlText(each.line)); },
        [](const Fold& each) { return fmt::format("<details><summary>{}</summary>", htmlText(each.summary)); },
        [](const Unfold& /*end*/) { return std::string("</details>"); },
        [&draw](const Picture& each) { return draw(each); },
        [](const auto& each) { return htmlOf(each); }};
    std::string text;
    for (const Block& block : m_blocks) {
        text.append(std::visit(spell, block)).append("\n");
    }
    return text;
}

} // namespace sweepscope
