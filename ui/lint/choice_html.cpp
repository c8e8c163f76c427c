#include "ui/lint/choice_html.h"

#include "core/lint/namesakes.h"
#include "core/render/text/lint_report.h"
#include "ui/qt_text.h"
#include "ui/theme/severity_look.h"

#include <algorithm>

namespace sweepscope {
namespace {

QString paragraph(const QString& content)
{
    return "<p style='margin: 0 0 4px 0'>" + content + "</p>";
}

QString htmlHeading(std::string_view standing, const QColor& colour, std::string_view subject,
                    std::string_view place = {})
{
    return paragraph("<b><span style='color:" + colour.name() + "'>" + html(standing) + "</span> " + html(subject) +
                     "</b> " + html(place));
}

QString findingHtml(const Finding& finding, const Theme& theme)
{
    QString text = htmlHeading(standingOf(finding), colourOf(finding, theme), finding.rule,
                               finding.sweep == "*" ? "in many series" : "in " + finding.where());
    if (finding.waiver) {
        text += paragraph("<i>" + html("Waived: " + *finding.waiver) + "</i>");
    }
    const QString points =
        finding.points.empty() ? "" : html(" It concerns " + counted(finding.points.size(), "open point") + ".");
    return text + paragraph(html(finding.message) + points);
}

QString sweepHtml(const LintChoice& choice, const LintReport& report, const Theme& theme)
{
    const Sweep& sweep = *choice.sweep;
    std::vector<const Finding*> own;
    for (const Finding& finding : report.findings) {
        if (isAbout(finding, *choice.tree, sweep) && (choice.block == nullptr || finding.curve == choice.block)) {
            own.push_back(&finding);
        }
    }
    std::set<std::string> reasons;
    for (const Unchecked& unchecked : report.unchecked) {
        if (unchecked.of == &sweep) {
            reasons.insert(unchecked.reason);
        }
    }
    std::vector<std::string> facts{sweep.model, sweep.runner, sweep.precision, sweep.framework,
                                   sweep.image ? sweep.image->value : ""};
    std::erase(facts, "");
    QString text =
        htmlHeading({}, theme.text, sweep.name, (choice.block ? choice.block->name + ": " : "") + severityCounts(own)) +
        paragraph(html(join(facts, " · ")));
    if (const auto covered = report.covered.find(&sweep); covered != report.covered.end()) {
        text += paragraph(html("The sweep has " + describe(covered->second) + "."));
    }
    for (const std::string& reason : reasons) {
        text += paragraph(html("Not checked, as " + reason + "."));
    }
    return text;
}

} // namespace

QString choiceHtml(const LintChoice& choice, const LintReport& report, const Theme& theme)
{
    if (choice.finding) {
        return findingHtml(*choice.finding, theme);
    }
    if (choice.problem) {
        return htmlHeading("unreadable", theme.error, choice.problem->path) +
               paragraph(html(describe(*choice.problem)));
    }
    if (choice.unchecked) {
        return htmlHeading("not checked", theme.mutedText, choice.unchecked->what,
                           choice.sweep ? "in " + choice.sweep->name : "") +
               paragraph(html("This is neither clean nor missing: " + choice.unchecked->reason + "."));
    }
    if (choice.sweep) {
        return sweepHtml(choice, report, theme);
    }
    return paragraph(
        report.trees.empty()
            ? "No recipes are open, so only results are checked. Open an InferenceX checkout, or a folder of "
              "recipes or benchmark scripts, to check those too."
            : html(summaryOf(report)));
}

} // namespace sweepscope
