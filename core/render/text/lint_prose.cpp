#include "core/render/text/lint_report.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

constexpr std::size_t mostLocations = 12;
/// The message of a finding on results quotes its worst runs already.
constexpr std::size_t mostRuns = 4;
/// A line of JSON or a flow mapping can be far wider than a terminal.
constexpr std::size_t widestSide = 60;

std::string underlinedSource(const Location& location)
{
    const std::string_view line = location.file->line(location.position.line);
    const auto [start, end] = spanOf(location);
    if (start >= end) {
        return {};
    }
    std::string_view lead = line.substr(0, start);
    const bool isCut = lead.size() > widestSide;
    lead.remove_prefix(isCut ? std::min(lead.find(' ', lead.size() - widestSide), lead.size()) : 0);
    const std::string before = (isCut ? "…" : "") + printable(lead);
    const std::string marked = printable(shortened(line.substr(start, end - start), 2 * widestSide));
    return fmt::format("    {:>5} | {}{}{}\n    {:>5} | {}{}\n", location.position.line, before, marked,
                       printable(shortened(line.substr(end), widestSide)), "", std::string(characterCount(before), ' '),
                       std::string(characterCount(marked), '^'));
}

std::span<const Location> shownLocations(const Finding& finding)
{
    return std::span(finding.locations)
        .first(std::min(finding.locations.size(), finding.isOnResults() ? mostRuns : mostLocations));
}

std::string moreLocations(const Finding& finding, std::string_view indent)
{
    const std::size_t count = finding.locations.size() - shownLocations(finding).size();
    return count > 0 ? fmt::format("{}and {} more, which --format json lists\n", indent, count) : "";
}

} // namespace

std::string headingOf(const Finding& finding)
{
    return fmt::format("{}{}: {} in {}", name(finding.severity), finding.waiver ? " (waived)" : "", finding.rule,
                       finding.where());
}

std::string lintText(const LintReport& report)
{
    std::string text;
    for (const Finding& finding : report.findings) {
        text += fmt::format("{}\n  {}\n", printable(headingOf(finding)), printable(finding.message));
        if (finding.waiver) {
            text += fmt::format("  Waived: {}\n", printable(*finding.waiver));
        }
        for (const Location& location : shownLocations(finding)) {
            text += fmt::format("    {}: {}\n{}", printable(placeOf(location)), printable(settingOf(location)),
                                underlinedSource(location));
        }
        text += moreLocations(finding, "    ") + "\n";
    }
    for (const std::string& line : uncheckedLines(report)) {
        text += printable(line) + "\n";
    }
    return text + printable(summaryOf(report)) + "\n" + coverageLine(report) + "\n";
}

std::string lintMarkdown(const LintReport& report)
{
    std::string text;
    for (const Finding& finding : report.findings) {
        text += fmt::format("### {}\n\n{}\n\n", markdownText(headingOf(finding)), markdownText(finding.message));
        if (finding.waiver) {
            text += fmt::format("> Waived: {}\n\n", markdownText(*finding.waiver));
        }
        for (const Location& location : shownLocations(finding)) {
            text += fmt::format("- {}: {}\n", markdownText(placeOf(location)), markdownText(settingOf(location)));
        }
        text += moreLocations(finding, "- ") + "\n";
    }
    for (const std::string& line : uncheckedLines(report)) {
        text += markdownText(line) + "\n\n";
    }
    return text + markdownText(summaryOf(report)) + "\n" + coverageLine(report) + "\n";
}

} // namespace sweepscope
