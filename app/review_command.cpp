#include "app/gui_application.h"
#include "app/report_output.h"
#include "core/publish/view_command.h"
#include "core/review/review_report.h"
#include "core/support/dates.h"
#include "core/support/posix/system.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

using namespace remote;

Outcome<ReviewRequest> reviewRequestOf(const Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments;
    const ReviewArguments& asked = arguments.review;
    ReviewRequest request{{},
                          asked.repository,
                          asked.base,
                          asked.revision,
                          asked.results,
                          asked.baseline,
                          isoDate(asked.baselineDate),
                          arguments.fetch.artifacts,
                          arguments.output,
                          invocation.request,
                          invocation.options.filter,
                          invocation.compare};
    if (!asked.baselineDate.empty() && !dayNumber(asked.baselineDate)) {
        return failure(fmt::format("--baseline-date: expected a date like 2026-01-31, found '{}'", asked.baselineDate));
    }
    if (arguments.paths.empty()) {
        if (asked.base.empty() || asked.comments) {
            return failure(std::string(asked.comments ? "--comment needs the pull request's URL"
                                                      : "review needs a pull request's URL, or --repo DIR --base REV"));
        }
        request.repository = asked.repository.empty() ? "." : asked.repository;
        return request;
    }
    request.pull = pullAddressOf(arguments.paths.front());
    if (!request.pull) {
        return failure(std::string("review takes the URL of a pull request; a run goes after --results or --baseline"));
    }
    if (!asked.base.empty() || !asked.revision.empty()) {
        return failure(std::string("--base and --rev are for a local change; a pull request names its own commits"));
    }

    return request;
}

Result<PrReport> reportFor(const Review& review, const ReviewRequest& request, const Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments;
    ViewCall options{};
    options.add("--ignore", arguments.compare.ignored);
    options.add("--threshold", arguments.compare.thresholds);
    if (arguments.compare.allowsMissing) {
        options.more.emplace_back("--allow-missing");
    }
    options.add("--price", arguments.prices);
    options.add("--slo", arguments.slo);
    options.add("--x", {arguments.x});
    options.add("--y", {arguments.y});
    options.add("--title", {arguments.title});
    options.add(arguments.report.statements, arguments.report.disclosure.errorText);
    return reportOf(review, request,
                    {nullptr,
                     invocation.options,
                     nullptr,
                     arguments.title,
                     {},
                     arguments.report.statements,
                     arguments.report.disclosure},
                    options.more);
}

ExitStatus deliver(const Review& review, const ReviewRequest& request, const Invocation& invocation, Activity& activity,
                   Console console)
{
    const Arguments& arguments = invocation.arguments;
    const auto report = reportFor(review, request, invocation);
    if (const ExitStatus status = writeReport(report, invocation, console); status != ExitStatus::Fine) {
        return status;
    }
    if (!arguments.output.empty()) {
        tell(fmt::format("the report is {}/{}", arguments.output, PrReport::fileName), console);
    }
    if (arguments.format == OutputFormat::Markdown) {
        print(report->markdown(linksAway(arguments.report)), invocation, console);
    }
    if (arguments.review.comments && request.pull) {
        const auto url = postReview(*request.pull, report->markdown(linksAway(arguments.report), commentMarker.size()),
                                    arguments.services, activity);
        if (!url) {
            return refuse(url.error().what(), console);
        }
        tell("the comment is at " + *url, console);
    }
    return ExitStatus::Fine;
}

} // namespace

ExitStatus runReview(const Invocation& invocation, Console console)
{
    const Arguments& arguments = invocation.arguments;
    const auto request = reviewRequestOf(invocation);
    if (const auto checked = request ? checkReportPlaces(arguments.report) : failure(request.error()); !checked) {
        return refuse(checked.error(), console);
    }
    const auto application = startGui(true);
    Activity activity([console](const std::string& step) { tell(step, console); });
    const posix::Interrupts interrupts(activity, activity);
    const auto made = review(*request, arguments.services, activity);
    if (!made) {
        return refuse(made.error().what(), console);
    }
    const Review& reviewed = **made;
    for (const Problem& problem : reviewed.problems) {
        tell(describe(problem), console);
    }
    for (const Dataset* dataset : {&reviewed.results, &reviewed.baseline}) {
        for (const std::string& notice : dataset->notices) {
            tell(notice, console);
        }
    }
    if (arguments.format != OutputFormat::Markdown) {
        print(summaryOf(reviewed, arguments.format), invocation, console);
    }
    return std::max({deliver(reviewed, *request, invocation, activity, console),
                     reviewed.problems.empty() ? ExitStatus::Fine : ExitStatus::BadInput,
                     reviewed.fails() || reviewed.hasGaps() ? ExitStatus::Finding : ExitStatus::Fine});
}

} // namespace sweepscope
