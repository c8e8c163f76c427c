#include "core/publish/pr_report.h"

#include "core/publish/local_paths.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

struct Limits {
    /// Of each table and list.
    std::size_t rows = unlimited;
    std::size_t sections = unlimited;
    std::size_t textBytes = unlimited;
};

bool isBad(const std::vector<Cell>& row)
{
    return std::ranges::count(row, Tone::Bad, &Cell::tone) > 0;
}

} // namespace

bool standsOut(const std::vector<Cell>& row)
{
    return std::ranges::any_of(row, [](const Cell& cell) { return cell.tone != Tone::Plain; });
}

/// The report within one set of limits.
class PrReport::Writing {
public:
    Writing(const PrReport& report, const ReportLinks& links, Limits limits)
        : m_report(report), m_links(links), m_limits(limits)
    {
    }

    /// A page has no files beside it, and draws its own charts.
    Prose prose(bool isPage = false)
    {
        m_isPage = isPage;
        m_prose.add(Prose::Heading{1, m_report.m_title});
        addParts(m_report.m_opening, false);
        addSections();
        addParts(m_report.m_closing, false);
        folded("Details and provenance", [this] {
            addParts(m_report.m_opening, true);
            addParts(m_report.m_closing, true);
        });
        if (!isPage) {
            addFiles();
        }
        m_prose.rewrite(
            [this](const std::string& text) { return shortened(m_report.clean(text), m_limits.textBytes); });
        return std::move(m_prose);
    }

private:
    void folded(const std::string& summary, const std::function<void()>& addContent)
    {
        m_prose.add(m_links.isForQt ? Prose::Block(Prose::Paragraph{{}, "▾ " + summary}) : Prose::Fold{summary});
        addContent();
        m_prose.add(m_links.isForQt ? Prose::Block(Prose::Paragraph()) : Prose::Unfold());
    }

    void addParts(const std::vector<ReportPart>& parts, bool details)
    {
        for (const auto& [heading, block, isDetail] : parts) {
            if (isDetail != details) {
                continue;
            }
            if (heading.empty()) {
                m_prose.add(trimmedBlock(block));
            } else {
                m_prose.addUnder(2, heading, trimmedBlock(block));
            }
            tellOfCut();
        }
    }

    Prose::Block trimmedBlock(Prose::Block block)
    {
        const auto cut = [this](auto& rows) {
            m_justCut = rows.size() - std::min(rows.size(), m_limits.rows);
            rows.resize(rows.size() - m_justCut);
        };
        if (auto* list = std::get_if<Prose::List>(&block)) {
            cut(list->items);
        } else if (auto* table = std::get_if<Table>(&block); table != nullptr && table->rows.size() > m_limits.rows) {
            std::ranges::stable_partition(table->rows, standsOut);
            std::ranges::stable_partition(table->rows, isBad);
            cut(table->rows);
        }
        return block;
    }

    void tellOfCut()
    {
        if (const std::size_t count = std::exchange(m_justCut, 0); count > 0) {
            m_prose.add(Prose::Paragraph{fmt::format("And {} more.", readable(static_cast<double>(count)))});
            m_rowsLeftOut += count;
        }
    }

    void addSections()
    {
        const std::vector<Section>& all = m_report.m_sections;
        const auto mattering = static_cast<std::size_t>(std::ranges::count_if(all, &Section::matters));
        std::array<std::size_t, 2> room{m_limits.sections - std::min(m_limits.sections, mattering), m_limits.sections};
        std::vector<const Section*> rest;
        for (const Section& section : all) {
            std::size_t& left = room.at(section.matters ? 1 : 0);
            if (left == 0) {
                m_sectionsLeftOut.push_back(section.title);
                continue;
            }
            --left;
            if (section.isFolded) {
                rest.push_back(&section);
            } else {
                addSection(section);
            }
        }
        if (!rest.empty()) {
            folded(counted(rest.size(), "more workload"),
                   [&] { std::ranges::for_each(rest, [this](const Section* section) { addSection(*section); }); });
        }
    }

    void addSection(const Section& section)
    {
        m_prose.add(Prose::Heading{2, section.title});
        if (m_isPage && !section.chart.panels.empty()) {
            m_prose.add(Prose::Picture{section.stem, {}, section.description});
        } else if (m_links.prefix && !section.chart.panels.empty()) {
            const auto image = [&](std::string_view theme) {
                return fmt::format("{}{}-{}.{}{}", m_links.prefix.value_or(""), section.stem, theme,
                                   m_links.imageExtension, m_links.query);
            };
            m_prose.add(Prose::Picture{image("light"), m_links.isForQt ? "" : image("dark"), section.description});
        }
        for (const Table& table : section.tables) {
            m_prose.add(trimmedBlock(table));
            tellOfCut();
        }
        if (const std::size_t count = section.steadyRows.rows.size(); count > 0) {
            folded(counted(count, "configuration") + " within noise", [&] {
                m_prose.add(trimmedBlock(section.steadyRows));
                tellOfCut();
            });
        }
        m_prose.add(trimmedBlock(section.caveats));
        tellOfCut();
    }

    void addFiles()
    {
        const auto link = [this](std::string_view name) {
            return std::pair(std::string(name), m_links.prefix ? m_links.prefix.value_or("") + std::string(name) : "");
        };
        Prose::Links data{m_links.prefix
                              ? "Every figure is in"
                              : "The charts are not in this text. The command writes them, with every figure in",
                          {}};
        for (const auto& [name, text] : m_report.m_csv) {
            data.targets.push_back(link(name));
        }
        m_prose.add(std::move(data));
        if (m_limits.rows == unlimited) {
            return;
        }
        std::vector<std::string> parts{counted(m_rowsLeftOut, "row") + " of tables and lists"};
        if (!m_sectionsLeftOut.empty()) {
            parts.push_back(fmt::format("{} ({})", counted(m_sectionsLeftOut.size(), "workload"),
                                        joinAtMost(m_sectionsLeftOut, 3, "; ")));
        }
        m_prose.addUnder(2, "Left out",
                         Prose::Paragraph{fmt::format(
                             "To fit a comment, this leaves out {}, and the ends of long texts.", join(parts, ", "))});
        m_prose.add(Prose::Links{"All of it is in", {link(wholeFileName)}});
    }

    const PrReport& m_report;
    const ReportLinks& m_links;
    Limits m_limits;
    Prose m_prose;
    bool m_isPage = false;
    std::size_t m_justCut = 0;
    std::size_t m_rowsLeftOut = 0;
    std::vector<std::string> m_sectionsLeftOut;
};

ReportLinks ReportLinks::under(std::string_view url)
{
    const std::size_t mark = std::min(url.find('?'), url.size());
    const std::string folder = urlText(url.substr(0, mark));
    return {folder.empty() || folder.ends_with('/') ? folder : folder + "/", urlText(url.substr(mark))};
}

std::string PrReport::clean(const std::string& text) const
{
    return m_redactor.clean(withoutFolders(text), "the report");
}

std::string PrReport::markdown(const ReportLinks& links, std::size_t reserved) const
{
    std::vector<Limits> tries{{}, {100, unlimited, 4000}, {40, unlimited, 2000}, {20, unlimited, 1200}};
    for (std::size_t sections = m_sections.size(); sections > 0; sections = sections * 3 / 4) {
        tries.push_back({10, sections, 1200});
    }
    tries.insert(tries.end(), {{3, 1, 300}, {1, 0, 100}});
    std::string text;
    for (const Limits limits : tries) {
        text = Writing(*this, links, limits).prose().markdown();
        if (text.size() + reserved <= mostBytes) {
            break;
        }
    }
    return text;
}

std::map<std::string, std::string> PrReport::markdownFiles(const ReportLinks& links) const
{
    std::map<std::string, std::string> all{{std::string(fileName), markdown(links)}};
    // Always for a long report, as another copy with longer links may have to point to it.
    if (std::string whole = Writing(*this, links, {}).prose().markdown(); whole.size() > mostBytes / 2) {
        all[std::string(wholeFileName)] = std::move(whole);
    }
    return all;
}

Prose PrReport::prose() const
{
    const ReportLinks none;
    return Writing(*this, none, {}).prose(true);
}

std::optional<std::string> PrReport::refusal() const
{
    // Writing it passes every text through the redactor.
    [[maybe_unused]] const auto written = markdownFiles({});
    return m_redactor.refusal();
}

} // namespace sweepscope
