#include "core/render/text/lint_report.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

constexpr std::size_t mostRelated = 20;

// The escapes of GitHub's workflow commands.
std::string escaped(std::string_view text)
{
    return replaced(printable(text), "%", "%25");
}

std::string escapedProperty(std::string_view text)
{
    return replaced(replaced(escaped(text), ":", "%3A"), ",", "%2C");
}

std::string annotationOf(const Finding& finding)
{
    const Location& first = finding.locations.front();
    const bool isNotice = finding.waiver || finding.severity == Severity::Note;

    std::string message =
        escaped(finding.waiver ? fmt::format("Waived ({}): {}", *finding.waiver, finding.message) : finding.message);
    for (std::size_t i = 1; i < std::min(finding.locations.size(), mostRelated + 1); ++i) {
        const Location& related = finding.locations[i];
        message += "%0A" + escaped(fmt::format("{}:{}:{}: {}", pathInRepository(finding, i), related.position.line,
                                               related.position.column, settingOf(related)));
    }
    return fmt::format("::{} file={},line={},col={},title={}::{}\n", isNotice ? "notice" : name(finding.severity),
                       escapedProperty(pathInRepository(finding, 0)), first.position.line, first.position.column,
                       escapedProperty(fmt::format("{} in {}", finding.rule, finding.where())), message);
}

} // namespace

std::string githubAnnotations(const LintReport& report, const std::vector<Problem>& problems)
{
    std::string text;
    for (const Problem& problem : problems) {
        text += fmt::format("::error file={},line={},title=Unreadable input::{}\n", escapedProperty(problem.path),
                            problem.line.value_or(1), escaped(problem.message));
    }
    for (const Finding& finding : report.findings) {
        text += annotationOf(finding);
    }
    std::string unchecked;
    for (const std::string& line : uncheckedLines(report)) {
        unchecked += (unchecked.empty() ? "" : "%0A") + escaped(line);
    }
    text += unchecked.empty() ? "" : fmt::format("::notice title=Not checked::{}\n", unchecked);
    return fmt::format("{}::notice title=Coverage::{}\n", text, coverageLine(report));
}

} // namespace sweepscope
