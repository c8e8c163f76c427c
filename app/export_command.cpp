#include "app/compared_sources.h"
#include "app/gui_application.h"
#include "app/report_output.h"
#include "core/publish/view_command.h"
#include "core/render/plot/comparison_chart.h"
#include "core/sources/privacy/chart_redaction.h"
#include "core/sources/saving.h"
#include "core/support/text.h"
#include "ui/chart/image_export.h"
#include "ui/chart/web_page.h"

#include <QApplication>
#include <QFileInfo>

#include <algorithm>

namespace sweepscope {
namespace {

/// A name like "chart.jpg" is a mistake for an image far more often than it is a folder.
bool namesAFolder(const std::string& output)
{
    const std::string extension = extensionOf(output);
    return !imageFormatOf(output) && !namesAWebPage(output) && !output.empty() &&
           (extension.empty() || extension.size() > 4 || !std::ranges::all_of(extension, isLetter) ||
            QFileInfo(QString::fromStdString(output)).isDir());
}

/// What would fail only after the work is done.
Outcome<void> checkDestinations(const Arguments& arguments)
{
    const ReportArguments& report = arguments.report;
    if (!namesAFolder(arguments.output)) {
        const bool isPage = namesAWebPage(arguments.output);
        if (!imageFormatOf(arguments.output) && !isPage) {
            return failure("-o " + arguments.output +
                           ": the name must end in .html, .png, .svg or .pdf, or for a report's folder in a slash");
        }
        if (isSomeoneElsesFile(arguments.output)) {
            return failure("-o " + arguments.output +
                           ": it is not marked as a chart of Sweepscope's, so it is not replaced; move it away, or "
                           "choose another name");
        }
        if (!report.update.empty() || report.stepSummary || !report.linkBase.empty() ||
            (!report.statements.lines().empty() && !isPage)) {
            return failure(
                std::string("--update, --step-summary, --link-base and claims are for a report: give -o a folder"));
        }
    }
    return checkReportPlaces(report);
}

ExitStatus saveImage(Chart chart, const Invocation& invocation, Console console)
{
    const Arguments& arguments = invocation.arguments;
    chart.title = arguments.title.empty() ? chart.title : arguments.title;
    Presentation presentation{invocation.annotations, {}, {}};
    Redactor redactor(DeniedPatterns::of(arguments.report.disclosure.denied).value_or(DeniedPatterns()));
    redactor.addPrivateNamesOf(chart.points);
    redact(chart, presentation, redactor);
    if (const auto& refusal = redactor.refusal()) {
        tell(*refusal, console);
        return ExitStatus::Finding;
    }
    tellOfRedactions(redactor.report(), console);
    // Two to a row keeps each ratio beside its fronts.
    const auto width = arguments.width || !invocation.namesSides() ? arguments.width : 1120;
    const auto saved =
        saveFigure(Figure(chart, presentation, arguments.dark.value_or(false) ? Theme::dark() : Theme::light(), width),
                   arguments.output);
    return saved ? ExitStatus::Fine : refuse(describe(saved.error()), console);
}

ExitStatus savePage(const PrReport& report, const Invocation& invocation, Console console)
{
    const std::string page = webPageOf(report, invocation.annotations);
    if (const auto refusal = invocation.arguments.report.disclosure.denied.empty() ? std::nullopt : report.refusal()) {
        tell(*refusal, console);
        return ExitStatus::Finding;
    }
    tellOfRedactions(report.redacted(), console);
    const auto saved = saveFile(invocation.arguments.output, page);
    return saved ? ExitStatus::Fine : refuse(describe(saved.error()), console);
}

std::vector<std::string> commandOf(const Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments;
    const ReportArguments& report = arguments.report;
    ViewCall call{invocation.request, invocation.view(), ViewCall::Command::Export, arguments.compare.history};
    call.add("--title", {arguments.title});
    call.add("--link-base", {report.linkBase});
    call.add("--images", {report.images == ReportArguments().images ? "" : report.images});
    call.add("--width", {arguments.width ? std::to_string(*arguments.width) : ""});
    call.add(report.statements, report.disclosure.errorText);
    return exportCommand(call);
}

ExitStatus exportLoaded(const Dataset& dataset, const Comparison* comparison, const Invocation& invocation,
                        Console console)
{
    const Arguments& arguments = invocation.arguments;
    if (const auto points = pointsWanted(dataset, invocation); !points || points->empty()) {
        return refuse(points ? "no points to draw" : points.error(), console);
    }
    const auto application = startGui(true);
    if (!imageFormatOf(arguments.output)) {
        const auto report =
            PrReport::of({&dataset, invocation.options, comparison, arguments.title, commandOf(invocation),
                          arguments.report.statements, arguments.report.disclosure});
        return report && namesAWebPage(arguments.output) ? savePage(*report, invocation, console)
                                                         : writeReport(report, invocation, console);
    }
    Chart chart =
        comparison ? comparisonChart(*comparison, comparison->curves, invocation.options.logX, invocation.options.logY)
                   : buildChart(dataset, invocation.options);
    if (chart.panels.empty()) {
        return refuse(comparison ? "nothing to draw. " + comparison->summary() : "no points to draw", console);
    }
    return saveImage(std::move(chart), invocation, console);
}

} // namespace

ExitStatus runExport(const Invocation& invocation, Console console)
{
    if (const auto checked = checkDestinations(invocation.arguments); !checked) {
        return refuse(checked.error(), console);
    }
    if (!invocation.namesSides()) {
        const Dataset dataset = loadAndReport(invocation, Wanted::Both, console);
        return std::max(statusOf(dataset), exportLoaded(dataset, nullptr, invocation, console));
    }
    const auto sources =
        compareSources(invocation, invocation.arguments.compare.base, invocation.request.paths, console);
    if (!sources) {
        return refuse(sources.error(), console);
    }
    const Comparison& comparison = sources->comparison;
    tell(comparison.summary(), console);
    return std::max(sources->status(), exportLoaded(*comparison.candidate.dataset, &comparison, invocation, console));
}

} // namespace sweepscope
