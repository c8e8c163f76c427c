#include "app/gui_application.h"
#include "app/invocation.h"
#include "core/bench/runner/plan_preview.h"
#include "core/bench/runner/runner.h"
#include "core/render/text/arms_report.h"
#include "core/render/text/lint_report.h"
#include "core/render/text/points_report.h"
#include "core/sources/decoding.h"
#include "core/sources/folder_tree.h"
#include "core/support/posix/system.h"
#include "core/support/text.h"

#include <QDir>

#include <algorithm>

namespace sweepscope {
namespace {

Result<std::string> planText(const std::string& path)
{
    if (path != "-") {
        return readTextFile(path, path);
    }
    QFile input;
    input.open(stdin, QIODevice::ReadOnly);
    return readBytes(input, path).map(decodeText);
}

void tellOfFindings(const std::vector<Finding>& findings, const PreparedRun& run, Console console)
{
    for (const Finding& finding : findings) {
        if (finding.severity != Severity::Note && !finding.waiver) {
            const std::string place = finding.isOnResults() ? "" : placeOf(finding.locations.front()) + ": ";
            tell(run.secrets.hiddenIn(place + headingOf(finding) + ": " + finding.message), console);
        }
    }
}

ExitStatus tellOfPlan(const PreparedRun& run, Console console)
{
    for (const Problem& problem : run.problems) {
        tell(run.secrets.hiddenIn(describe(problem)), console);
    }
    tellOfFindings(run.lint.findings, run, console);
    for (const std::string& warning : run.warnings) {
        tell("warning: " + warning, console);
    }
    if (!run.problems.empty()) {
        return ExitStatus::BadInput;
    }
    return run.canRun() ? ExitStatus::Fine : ExitStatus::Finding;
}

/// From the folder alone, as `points` would.
ExitStatus summarise(Invocation invocation, const PreparedRun& run, Console console)
{
    invocation.request.paths = {invocation.arguments.output};
    const Dataset dataset = loadAndReport(invocation, Wanted::Results, console);
    const PointList points = Filter().select(dataset.points);
    const OutputFormat format = invocation.arguments.format;
    std::string summary = pointsReport(points, dataset, format);
    if (const auto arms = armsOf(points);
        !arms.empty() && (format == OutputFormat::Text || format == OutputFormat::Markdown)) {
        summary += "\n" + armsReport(arms, {}, format);
    }
    print(summary, invocation, console);
    tellOfFindings(dataset.checks, run, console);
    const bool isSound =
        std::ranges::none_of(points,
                             [](const Point* point) { return !point->ok() && point->bucket != Bucket::Correctness; }) &&
        std::ranges::none_of(dataset.checks,
                             [](const Finding& finding) { return finding.isStanding(Severity::Error); });
    return std::max(statusOf(dataset), isSound ? ExitStatus::Fine : ExitStatus::Finding);
}

} // namespace

ExitStatus runRun(const Invocation& invocation, Console console)
{
    const Arguments& arguments = invocation.arguments;
    if (arguments.output.empty() && !arguments.run.planOnly) {
        return refuse("run needs a folder for its points, as -o DIR; or --plan-only", console);
    }
    const std::string path = arguments.demo ? std::string(demoPlanPath) : arguments.paths.front();
    const auto text = planText(path);
    if (!text) {
        return refuse(describe(text.error()), console);
    }
    const auto application = startEventLoop();
    const QString folder =
        arguments.demo || path == "-" ? QDir::currentPath() : QFileInfo(QString::fromStdString(path)).absolutePath();
    const auto run =
        prepareRun(*text, path, folder.toStdString(), arguments.run.planOnly ? Purpose::Look : Purpose::Run);
    const ExitStatus planStatus = tellOfPlan(*run, console);
    if (arguments.run.planOnly || planStatus != ExitStatus::Fine) {
        print(planPreview(*run, arguments.format), invocation, console);
        return planStatus;
    }

    RunControl control;
    RunListener listener;
    listener.event = [console](const std::string& event) { tell(event, console); };
    const RunMode going = arguments.run.resumes ? RunMode::Resume : RunMode::Fresh;
    const posix::Interrupts interrupts(control.stop, control.hurry);
    const auto state = performRun(*run, arguments.output, arguments.run.retriesFailed ? RunMode::RetryFailed : going,
                                  listener, control);
    if (!state) {
        return refuse(describe(state.error()), console);
    }
    if (*state == RunState::Stopped) {
        tell("stopped; the points so far are in " + arguments.output + ", and --resume goes on", console);
        return ExitStatus::Finding;
    }
    return summarise(invocation, *run, console);
}

} // namespace sweepscope
