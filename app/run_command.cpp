#include "app/gui_application.h"
#include "app/invocation.h"
#include "core/analysis/search.h"
#include "core/bench/runner/plan_preview.h"
#include "core/bench/runner/runner.h"
#include "core/bench/slurm/batch_script.h"
#include "core/bench/slurm/slurm_run.h"
#include "core/render/text/arms_report.h"
#include "core/render/text/lint_report.h"
#include "core/render/text/points_report.h"
#include "core/sources/decoding.h"
#include "core/sources/folder_tree.h"
#include "core/support/posix/system.h"
#include "core/support/shell/text.h"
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
    // The arms of a search seldom share a load.
    if (const auto arms = armsOf(points); !arms.empty() && !run.plan.steering.search &&
                                          (format == OutputFormat::Text || format == OutputFormat::Markdown)) {
        summary += "\n" + armsReport(arms, {}, format);
    }
    print(summary, invocation, console);
    tellOfFindings(dataset.checks, run, console);
    const bool isSound =
        std::ranges::none_of(points,
                             [](const Point* point) { return !point->ok() && point->bucket != Bucket::Correctness; }) &&
        std::ranges::none_of(dataset.checks,
                             [](const Finding& finding) { return finding.isStanding(Severity::Error); }) &&
        std::ranges::all_of(searchesIn(dataset.points, points), &SearchState::hasAnswer);
    return std::max(statusOf(dataset), isSound ? ExitStatus::Fine : ExitStatus::Finding);
}

Result<RunState> performAsAsked(const PreparedRun& run, const Arguments& arguments, Console console)
{
    const RunArguments& asked = arguments.run;
    // Whoever reads our output may leave; and jobs outlive the terminal that they were submitted from.
    posix::ignoreBrokenPipes();
    if (asked.slurm) {
        posix::ignoreHangUps();
    }
    RunControl control;
    RunListener listener;
    listener.event = [console](const std::string& event) { tell(event, console); };
    // Slurm may signal a job more than once, and only its SIGKILL means hurry.
    const posix::Interrupts interrupts(control.stop, asked.job.empty() ? control.hurry : control.stop);
    if (!asked.job.empty()) {
        const JobShare share{&run.plan.arms.at(static_cast<std::size_t>(asked.job.front())), asked.job.back()};
        return performJob(run, arguments.output, share, listener, control);
    }
    const RunMode going = asked.resumes ? RunMode::Resume : RunMode::Fresh;
    const RunMode mode = asked.retriesFailed ? RunMode::RetryFailed : going;
    return asked.slurm
               ? slurm::performRun(run, arguments.output, mode, shell::splitArguments(*asked.slurm), listener, control)
               : performRun(run, arguments.output, mode, listener, control);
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
        const bool listsJobs = arguments.run.slurm && run->canRun() && arguments.format == OutputFormat::Text;
        print(planPreview(*run, arguments.format) +
                  (listsJobs ? slurm::preview(*run, shell::splitArguments(arguments.run.slurm.value_or(""))) : ""),
              invocation, console);
        return planStatus;
    }
    const auto state = performAsAsked(*run, arguments, console);
    if (!state) {
        return refuse(describe(state.error()), console);
    }
    if (!arguments.run.job.empty()) {
        return *state == RunState::Finished ? ExitStatus::Fine : ExitStatus::Finding;
    }
    if (*state == RunState::Stopped) {
        tell("stopped; the points so far are in " + arguments.output + ", and --resume goes on", console);
        return ExitStatus::Finding;
    }
    return summarise(invocation, *run, console);
}

} // namespace sweepscope
