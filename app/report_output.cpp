#include "app/report_output.h"

#include "core/publish/documents.h"
#include "ui/chart/report_export.h"

namespace sweepscope {
namespace {

std::string stepSummaryPath()
{
    return qEnvironmentVariable("GITHUB_STEP_SUMMARY").toStdString();
}

ReportLinks linksOf(const ReportArguments& asked)
{
    ReportLinks links = ReportLinks::under(asked.linkBase);
    links.imageExtension = asked.images;
    return links;
}

} // namespace

Outcome<void> checkReportPlaces(const ReportArguments& asked)
{
    if (const auto denied = DeniedPatterns::of(asked.disclosure.denied); !denied) {
        return failure(denied.error());
    }
    if (asked.stepSummary && stepSummaryPath().empty()) {
        return failure(std::string("--step-summary needs GITHUB_STEP_SUMMARY, which GitHub Actions sets"));
    }
    if (const auto checked = asked.update.empty() ? Result<void>() : checkRegion(asked.update); !checked) {
        return failure(describe(checked.error()));
    }
    return {};
}

ReportLinks linksAway(const ReportArguments& asked)
{
    ReportLinks links = linksOf(asked);
    links.prefix = asked.linkBase.empty() ? std::nullopt : links.prefix;
    return links;
}

ExitStatus writeReport(const Result<PrReport>& made, const Invocation& invocation, Console console)
{
    if (!made) {
        return refuse(describe(made.error()), console);
    }
    const PrReport& report = *made;
    if (const auto refusal = invocation.arguments.report.disclosure.denied.empty() ? std::nullopt : report.refusal()) {
        tell(*refusal, console);
        return ExitStatus::Finding;
    }
    const Arguments& arguments = invocation.arguments;
    const ReportArguments& asked = arguments.report;
    Result<void> saved;
    if (!arguments.output.empty()) {
        saved = saveReport(report, arguments.output, linksOf(asked), invocation.annotations, arguments.width);
    }
    if (saved && !asked.update.empty()) {
        ReportLinks links = linksAway(asked);
        if (!links.prefix && !arguments.output.empty()) {
            links.prefix = linkFrom(asked.update, arguments.output);
        }
        saved = updateRegion(asked.update, report.markdown(links));
    }
    if (saved && asked.stepSummary) {
        saved = appendTo(stepSummaryPath(), report.markdown(linksAway(asked)));
    }
    tellOfRedactions(report.redacted(), console);
    return saved ? ExitStatus::Fine : refuse(describe(saved.error()), console);
}

} // namespace sweepscope
