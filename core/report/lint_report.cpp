#include "core/report/lint_report.h"

#include "core/base/text.h"
#include "core/report/document.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace sweepscope {
namespace {

void writeFinding(const Finding& finding, json::Writer& writer)
{
    writer.beginObject();
    writer.text("rule", finding.rule);
    writer.text("severity", name(finding.severity));
    writer.text("sweep", finding.sweep);
    writer.text("block", finding.block);
    writer.text("message", finding.message);
    writer.beginArray("locations");
    for (const Location& location : finding.locations) {
        writer.beginObject();
        writer.text("path", location.path);
        writer.number("line", location.position.line);
        writer.number("column", location.position.column);
        writer.text("setting", location.setting);
        writer.text("value", location.value);
        writer.literal("default", location.isDefault ? "true" : "false");
        writer.end();
    }
    writer.end();
    // Findings on recipes are not joined to results.
    writer.texts("points", {});
    writer.end();
}

std::string asJson(const LintReport& report, const std::vector<Problem>& problems)
{
    json::Writer writer = beginDocument();
    writer.beginArray("findings");
    for (const Finding& finding : report.findings) {
        writeFinding(finding, writer);
    }
    writer.end();
    writer.beginArray("unchecked");
    for (const Unchecked& unchecked : report.unchecked) {
        writer.beginObject();
        if (!unchecked.sweep.empty()) {
            writer.text("sweep", unchecked.sweep);
        }
        writer.text("what", unchecked.what);
        writer.text("reason", unchecked.reason);
        writer.end();
    }
    writer.end();
    return finishDocument(writer, problems);
}

Table locationTable(const LintReport& report)
{
    Table table{{"severity", "rule", "sweep", "block", "path", "line", "column", "setting", "value", "message"}, {}};
    for (const Finding& finding : report.findings) {
        for (const Location& location : finding.locations) {
            table.rows.push_back({Cell::of(name(finding.severity)), Cell::of(finding.rule), Cell::of(finding.sweep),
                                  Cell::of(finding.block), Cell::of(location.path), Cell::of(location.position.line),
                                  Cell::of(location.position.column), Cell::of(location.setting),
                                  Cell::of(location.value), Cell::of(finding.message)});
        }
    }
    return table;
}

/// A line for each reason: a real tree has hundreds of entries, which the JSON lists in full.
std::vector<std::string> uncheckedLines(const LintReport& report)
{
    std::map<std::string, std::set<std::string>> byReason;
    for (const Unchecked& unchecked : report.unchecked) {
        byReason[unchecked.reason].insert(unchecked.sweep.empty() ? unchecked.what : unchecked.sweep);
    }
    std::vector<std::string> lines;
    lines.reserve(byReason.size());
    for (const auto& [reason, names] : byReason) {
        lines.push_back(fmt::format("Not checked, as {}: {}", reason, joinAtMost({names.begin(), names.end()}, 3)));
    }
    return lines;
}

std::string asProse(const LintReport& report, bool markdown)
{
    const auto safe = markdown ? markdownText : printable;
    const std::string_view paragraph = markdown ? "\n\n" : "\n";
    std::string text;
    for (const Finding& finding : report.findings) {
        text += fmt::format("{0}{1}: {2} in {3}, {4}{5}{6}{7}{5}", markdown ? "### " : "", name(finding.severity),
                            finding.rule, safe(finding.sweep), safe(finding.block), paragraph, markdown ? "" : "  ",
                            safe(finding.message));
        for (const Location& location : finding.locations) {
            text +=
                fmt::format("{}{}: {}\n", markdown ? "- " : "    ", safe(placeOf(location)), safe(settingOf(location)));
        }
        text += '\n';
    }
    for (const std::string& line : uncheckedLines(report)) {
        text.append(safe(line)).append(paragraph);
    }
    return text + summaryOf(report) + "\n";
}

} // namespace

std::string summaryOf(const LintReport& report)
{
    return fmt::format("{}, {} with recipes to compare: {}.", counted(report.sweeps, "sweep"),
                       counted(report.comparedBlocks, "block"), severityCounts(report));
}

std::string placeOf(const Location& location)
{
    return fmt::format("{}:{}:{}", location.path, location.position.line, location.position.column);
}

std::string settingOf(const Location& location)
{
    return fmt::format("{}: {}{}", location.setting, location.value, location.isDefault ? " (default)" : "");
}

std::string lintReport(const LintReport& report, const std::vector<Problem>& problems, OutputFormat format)
{
    if (format == OutputFormat::Json) {
        return asJson(report, problems);
    }
    return format == OutputFormat::Csv ? asCsv(locationTable(report))
                                       : asProse(report, format == OutputFormat::Markdown);
}

} // namespace sweepscope
