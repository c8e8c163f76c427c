#include "core/lint/rule.h"
#include "core/render/text/lint_report.h"
#include "core/render/text/rule_manual.h"
#include "core/support/digest.h"
#include "core/support/json/writer.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

std::string uriOf(std::string_view path)
{
    std::string uri;
    for (const char character : path) {
        const bool isPlain = isLetter(character) || isDigit(character) || contains("/-._~", {&character, 1});
        uri += isPlain ? std::string(1, character) : fmt::format("%{:02X}", static_cast<unsigned char>(character));
    }
    return uri;
}

void writeText(std::string_view key, std::string_view text, json::Writer& writer)
{
    writer.beginObject(key);
    writer.text("text", text);
    writer.end();
}

/// In a message, square brackets make links and braces make placeholders.
void writeMessage(std::string_view text, json::Writer& writer)
{
    const std::string unlinked = replaced(replaced(replaced(text, "\\", "\\\\"), "[", "\\["), "]", "\\]");
    writeText("message", replaced(replaced(unlinked, "{", "{{"), "}", "}}"), writer);
}

void writeRule(const Rule& rule, json::Writer& writer)
{
    writer.beginObject();
    writer.text("id", rule.id);
    writeText("shortDescription", rule.catches, writer);
    writeText("fullDescription", fmt::format("{}. {}", rule.catches, rule.why), writer);
    writer.beginObject("help");
    writer.text("text", explanationOf(rule));
    writer.text("markdown", explanationOf(rule));
    writer.end();
    writer.beginObject("defaultConfiguration");
    writer.text("level", rule.severity.substr(0, rule.severity.find_first_of("; ")));
    writer.end();
    writer.end();
}

void writeLocation(const Finding& finding, std::size_t index, json::Writer& writer)
{
    const Location& location = finding.locations[index];
    writer.beginObject();
    writer.count("id", index);
    writer.beginObject("physicalLocation");
    writer.beginObject("artifactLocation");
    writer.text("uri", uriOf(pathInRepository(finding, index)));
    writer.end();
    const std::string_view line = location.file->line(location.position.line);
    const auto [start, end] = spanOf(location);
    writer.beginObject("region");
    writer.number("startLine", location.position.line);
    writer.count("startColumn", characterCount(line.substr(0, start)) + 1);
    writer.count("endColumn", characterCount(line.substr(0, end)) + 1);
    writer.end();
    writer.end();
    writeMessage(settingOf(location), writer);
    writer.end();
}

void writeResult(const Finding& finding, json::Writer& writer)
{
    writer.beginObject();
    writer.text("ruleId", finding.rule);
    writer.text("level", name(finding.severity));
    writeMessage(fmt::format("{}: {}", finding.where(), finding.message), writer);
    writer.beginArray("locations");
    writeLocation(finding, 0, writer);
    writer.end();
    writer.beginArray("relatedLocations");
    for (std::size_t i = 1; i < finding.locations.size(); ++i) {
        writeLocation(finding, i, writer);
    }
    writer.end();

    Digest identity;
    identity.add(fmt::format("{} {} {}", finding.rule, name(finding.severity), finding.where()));
    writer.beginObject("partialFingerprints");
    writer.text("ruleAndBlock/v1", fmt::format("{:016x}", identity.value()));
    writer.end();
    if (finding.waiver) {
        writer.beginArray("suppressions");
        writer.beginObject();
        writer.text("kind", "external");
        writer.text("justification", *finding.waiver);
        writer.end();
        writer.end();
    }
    writer.end();
}

void writeInvocation(const LintReport& report, const std::vector<Problem>& problems, json::Writer& writer)
{
    const auto notify = [&writer](std::string_view level, std::string_view text) {
        writer.beginObject();
        writer.text("level", level);
        writeMessage(text, writer);
        writer.end();
    };
    writer.beginArray("invocations");
    writer.beginObject();
    writer.literal("executionSuccessful", problems.empty() ? "true" : "false");
    writer.beginArray("toolExecutionNotifications");
    for (const Problem& problem : problems) {
        notify("error", describe(problem));
    }
    for (const std::string& line : uncheckedLines(report)) {
        notify("note", line);
    }
    notify("note", coverageLine(report));
    writer.end();
    writer.end();
    writer.end();
}

} // namespace

std::string sarifLog(const LintReport& report, const std::vector<Problem>& problems)
{
    json::Writer writer;
    writer.beginObject();
    writer.text("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    writer.text("version", "2.1.0");
    writer.beginArray("runs");
    writer.beginObject();
    writer.beginObject("tool");
    writer.beginObject("driver");
    writer.text("name", "Sweepscope");
    writer.beginArray("rules");
    for (const Rule* rule : allRules()) {
        writeRule(*rule, writer);
    }
    writer.end();
    writer.end();
    writer.end();
    writer.text("columnKind", "unicodeCodePoints");
    writeInvocation(report, problems, writer);
    writer.beginArray("results");
    for (const Finding& finding : report.findings) {
        writeResult(finding, writer);
    }
    return writer.finish();
}

} // namespace sweepscope
