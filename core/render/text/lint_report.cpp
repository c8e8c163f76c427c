#include "core/render/text/lint_report.h"

#include "core/model/eval.h"
#include "core/model/point.h"
#include "core/render/text/document.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace sweepscope {
namespace {

std::size_t pointsOfArms(const std::vector<const Arm*>& arms)
{
    std::size_t points = 0;
    for (const Arm* arm : std::set(arms.begin(), arms.end())) {
        points += arm->pointCount();
    }
    return points;
}

std::string lintAsJson(const LintReport& report, const std::vector<Problem>& problems)
{
    json::Writer writer = beginDocument();
    if (!report.base.empty()) {
        writer.text("base", report.base);
        writer.count("older_findings", report.olderFindings);
    }
    writer.beginArray("findings");
    for (const Finding& finding : report.findings) {
        writer.beginObject();
        writeFindingMembers(finding, writer);
        writer.end();
    }
    writer.end();
    writeUnchecked(report.unchecked, writer);
    const Coverage coverage = report.coverage();
    writer.beginObject("coverage");
    writer.count("points", coverage.points());
    writer.count("checked", coverage.checked);
    writer.count("partly", coverage.partly);
    writer.count("unchecked", coverage.unchecked);
    writer.end();
    return finishDocument(writer, problems);
}

Table locationTable(const LintReport& report)
{
    Table table{
        {"severity", "rule", "sweep", "block", "path", "line", "column", "setting", "value", "message", "waiver"}, {}};
    for (const Finding& finding : report.findings) {
        for (const Location& location : finding.locations) {
            table.rows.push_back({Cell::of(name(finding.severity)), Cell::of(finding.rule), Cell::of(finding.sweep),
                                  Cell::of(finding.block), Cell::of(location.file->path()),
                                  Cell::of(location.position.line), Cell::of(location.position.column),
                                  Cell::of(location.setting), Cell::of(location.value), Cell::of(finding.message),
                                  Cell::of(finding.waiver.value_or(""))});
        }
    }
    return table;
}

} // namespace

void writeFindingMembers(const Finding& finding, json::Writer& writer)
{
    writer.text("rule", finding.rule);
    writer.text("severity", name(finding.severity));
    writer.text("sweep", finding.sweep);
    if (!finding.block.empty()) {
        writer.text("block", finding.block);
    }
    writer.text("message", finding.message);
    if (finding.waiver) {
        writer.literal("waived", "true");
        writer.text("waiver", *finding.waiver);
    }
    writer.beginArray("locations");
    for (const Location& location : finding.locations) {
        writer.beginObject();
        writer.text("path", location.file->path());
        writer.number("line", location.position.line);
        writer.number("column", location.position.column);
        writer.text("setting", location.setting);
        writer.text("value", location.value);
        writer.literal("default", location.isDefault() ? "true" : "false");
        writer.end();
    }
    writer.end();
    writer.texts("points", finding.points);
}

void writeUnchecked(const std::vector<Unchecked>& all, json::Writer& writer)
{
    writer.beginArray("unchecked");
    for (const Unchecked& unchecked : all) {
        writer.beginObject();
        if (!unchecked.sweep.empty()) {
            writer.text("sweep", unchecked.sweep);
        }
        writer.text("what", unchecked.what);
        writer.text("reason", unchecked.reason);
        if (!unchecked.arms.empty()) {
            writer.count("points", pointsOfArms(unchecked.arms));
        }
        writer.end();
    }
    writer.end();
}

std::vector<std::string> uncheckedLines(const LintReport& report)
{
    struct Affected {
        std::set<std::string> names;
        std::vector<const Arm*> arms;
    };
    std::map<std::pair<bool, std::string>, Affected> byReason;
    for (const Unchecked& unchecked : report.unchecked) {
        const bool isPartly = std::ranges::any_of(unchecked.arms, [](const Arm* arm) { return !arm->recipes.empty(); });
        Affected& affected = byReason[{isPartly, unchecked.reason}];
        affected.names.insert(unchecked.sweep.empty() ? unchecked.what : unchecked.sweep);
        affected.arms.insert(affected.arms.end(), unchecked.arms.begin(), unchecked.arms.end());
    }
    std::vector<std::string> lines;
    lines.reserve(byReason.size());
    for (const auto& [cause, affected] : byReason) {
        lines.push_back(fmt::format("{} checked, as {}: {}{}", cause.first ? "Partly" : "Not", cause.second,
                                    affected.arms.empty() ? "" : counted(pointsOfArms(affected.arms), "point") + " of ",
                                    joinAtMost({affected.names.begin(), affected.names.end()}, 3)));
    }
    return lines;
}

std::string coverageLine(const LintReport& report)
{
    const auto files = static_cast<std::size_t>(
        std::ranges::count_if(report.unchecked, [](const Unchecked& each) { return each.isUnknownFile; }));
    return fmt::format("Coverage of {}{}.", describe(report.coverage()),
                       files > 0 ? "; " + counted(files, "file") + " not understood" : "");
}

std::string pathInRepository(const Finding& finding, std::size_t location)
{
    if (finding.isOnResults()) {
        return (finding.evals.empty() ? *finding.runs.at(location) : finding.evals.at(location)->subject)
            .source.file->displayPath;
    }
    return (finding.origin ? finding.origin->repositoryPrefix : "") + finding.locations.at(location).file->path();
}

std::string summaryOf(const LintReport& report)
{
    std::vector<std::string> parts;
    if (report.sweepCount() > 0) {
        parts.push_back(fmt::format("{}, {} with recipes to compare", counted(report.sweepCount(), "sweep"),
                                    counted(report.comparedBlocks(), "block")));
    }
    if (report.checkedRuns > 0) {
        parts.push_back("the results of " + counted(report.checkedRuns, "run"));
    }
    if (report.checkedEvals > 0) {
        parts.push_back(counted(report.checkedEvals, "eval"));
    }
    if (parts.empty()) {
        return "Nothing was linted.";
    }
    const std::string checked = capitalised(join(parts, ", and "));
    if (const Coverage coverage = report.coverage();
        report.findings.empty() && coverage.unchecked > 0 && coverage.unchecked == coverage.points()) {
        return checked + ": no point could be checked.";
    }
    if (report.base.empty()) {
        return fmt::format("{}: {}.", checked, severityCounts(report));
    }
    return fmt::format("{}. New since {}: {}; {} left out.", checked, report.base, severityCounts(report),
                       counted(report.olderFindings, "older finding"));
}

std::pair<std::size_t, std::size_t> spanOf(const Location& location)
{
    const std::string_view line = location.file->line(location.position.line);
    const std::size_t start = std::min(static_cast<std::size_t>(location.position.column - 1), line.size());
    std::string_view rest = line.substr(start);
    rest = trimmed(rest.substr(0, rest.find(" #")));
    rest = rest.ends_with('\\') ? trimmed(rest.substr(0, rest.size() - 1)) : rest;
    // Where a line holds several settings, only as far as this one's value.
    const std::size_t name = rest.find(location.setting);
    const std::size_t afterName = name <= 2 ? name + location.setting.size() : 0;
    if (const auto value = rest.find(location.value, afterName);
        !location.value.empty() && !location.isDefault() && value <= afterName + 3) {
        const std::size_t end = value + location.value.size();
        return {start, start + end + (rest.substr(end).starts_with('"') || rest.substr(end).starts_with('\'') ? 1 : 0)};
    }
    const bool isSwitch = location.setting.starts_with('-') && location.valuePosition == location.position;
    return {start, start + (isSwitch && afterName > 0 ? afterName : rest.size())};
}

std::string lintReport(const LintReport& report, const std::vector<Problem>& problems, OutputFormat format)
{
    switch (format) {
    case OutputFormat::Json:
        return lintAsJson(report, problems);
    case OutputFormat::Csv:
        return asCsv(locationTable(report));
    case OutputFormat::Markdown:
        return lintMarkdown(report);
    case OutputFormat::Github:
        return githubAnnotations(report, problems);
    case OutputFormat::Sarif:
        return sarifLog(report, problems);
    default:
        return lintText(report);
    }
}

} // namespace sweepscope
