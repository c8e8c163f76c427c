#include "app/gui_application.h"
#include "app/invocation.h"
#include "core/remote/fetch.h"
#include "core/render/text/document.h"
#include "core/support/posix/system.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using namespace remote;

Outcome<FetchRequest> fetchRequestOf(const Arguments& arguments)
{
    const FetchArguments& asked = arguments.fetch;
    auto address = parseAddress(arguments.paths.empty() ? "inferencex:" : arguments.paths.front());
    if (!address) {
        return failure(address.error());
    }
    auto* rows = std::get_if<RowsAddress>(&*address);
    if (rows == nullptr && (asked.listsModels || !asked.date.empty() || !asked.history.empty())) {
        return failure(std::string("--date, --history and --models are for the InferenceX API"));
    }
    if (rows != nullptr && (asked.follows || asked.withLogs || !asked.artifacts.empty())) {
        return failure(std::string("--follow, --logs and --artifact are for a pull request or a run"));
    }
    if (!asked.listsModels && (arguments.output.empty() || (rows != nullptr && rows->model.empty()))) {
        return failure(std::string("fetch needs a URL or inferencex:MODEL, and a folder as -o DIR; or --models"));
    }
    if (const auto set = asked.date.empty() ? Outcome<void>() : rows->askAsOf(asked.date); !set) {
        return failure("--date: " + set.error());
    }
    if (const auto set = asked.history.empty() ? Outcome<void>() : rows->askHistoryOf(asked.history); !set) {
        return failure("--history: " + set.error());
    }
    const auto interval = asked.pollSeconds > 0 ? std::chrono::duration<double>(asked.pollSeconds) : pollInterval();
    return FetchRequest{*address, arguments.output, asked.artifacts, asked.withLogs,
                        asked.follows ? std::optional(interval) : std::nullopt};
}

ExitStatus printModels(const RowsAddress& address, const Invocation& invocation, Activity& activity, Console console)
{
    const auto models = listModels(address, invocation.arguments.services, activity);
    if (!models) {
        return refuse(models.error().what(), console);
    }
    json::Writer writer = beginDocument();
    writer.texts("models", *models);
    std::string lines;
    for (const std::string& model : *models) {
        lines += printable(model) + "\n";
    }
    print(invocation.arguments.format == OutputFormat::Json ? finishDocument(writer, {}) : lines, invocation, console);
    return ExitStatus::Fine;
}

std::size_t failedIn(const Dataset& dataset)
{
    return static_cast<std::size_t>(std::ranges::count(dataset.points, false, &Point::ok));
}

std::string countsOf(const Dataset& dataset)
{
    const std::size_t failed = failedIn(dataset);
    return counted(dataset.points.size(), "point") + (failed > 0 ? fmt::format(" ({} failed)", failed) : "") +
           (dataset.evals.empty() ? "" : " and " + counted(dataset.evals.size(), "eval"));
}

std::string summaryOf(const Fetched& fetched, const Dataset& dataset, const Arguments& arguments)
{
    const FetchManifest& manifest = fetched.manifest;
    if (arguments.format != OutputFormat::Json) {
        const std::string origin =
            manifest.run ? fmt::format("{} (commit {:.7})", manifest.run->url, manifest.run->commit) : manifest.url;
        return printable(fmt::format("{} in {}, from {}", countsOf(dataset), arguments.output, origin)) + "\n";
    }
    json::Writer writer = beginDocument();
    writer.text("url", manifest.url);
    if (manifest.run) {
        writeFetchedRun(*manifest.run, writer);
    }
    writer.count("points", dataset.points.size());
    writer.count("failed_points", failedIn(dataset));
    writer.count("evals", dataset.evals.size());
    writer.texts("caveats", manifest.caveats);
    writer.texts("lost_evals", manifest.lostEvals);
    writer.texts("files", manifest.files);
    std::vector<Problem> problems = fetched.problems;
    problems.insert(problems.end(), dataset.problems.begin(), dataset.problems.end());
    return finishDocument(writer, problems);
}

} // namespace

ExitStatus runFetch(const Invocation& invocation, Console console)
{
    const Arguments& arguments = invocation.arguments;
    const auto request = fetchRequestOf(arguments);
    if (!request) {
        return refuse(request.error(), console);
    }
    const auto application = startEventLoop();
    Activity activity([console](const std::string& step) { tell(step, console); });
    const posix::Interrupts interrupts(activity, activity);
    if (arguments.fetch.listsModels) {
        return printModels(std::get<RowsAddress>(request->address), invocation, activity, console);
    }

    Invocation reading = invocation;
    reading.request.paths = {arguments.output};
    reading.request.wanted = Wanted::ResultsOrEvals;
    const auto fetched = fetch(*request, arguments.services, activity, [&](const Fetched& /*soFar*/) {
        if (arguments.fetch.follows) {
            tell(countsOf(load(reading.request, activity)) + " so far", console);
        }
    });
    if (!fetched) {
        const bool isCancelled = fetched.error().kind() == RemoteError::Kind::Cancelled;
        tell(isCancelled ? "stopped; the same command goes on from what is in the cache" : fetched.error().what(),
             console);
        return isCancelled ? ExitStatus::Finding : ExitStatus::BadInput;
    }
    for (const Problem& problem : fetched->problems) {
        tell(problem.message, console);
    }
    for (const std::string& sentence : fetched->manifest.lostEvals) {
        tell(sentence, console);
    }
    const Dataset dataset = loadAndReport(reading, Wanted::ResultsOrEvals, console);
    if (fetched->logsLeft > 0) {
        tell(fmt::format("left {} of logs; --logs fetches them", counted(fetched->logsLeft, "artifact")), console);
    }
    print(summaryOf(*fetched, dataset, arguments), invocation, console);
    return fetched->problems.empty() ? statusOf(dataset) : ExitStatus::BadInput;
}

} // namespace sweepscope
