#include "app/invocation.h"
#include "core/curves/limits.h"
#include "core/sources/snapshot/verification.h"
#include "core/support/text.h"

namespace sweepscope {

ExitStatus runSnapshotSave(const Invocation& invocation, Console console)
{
    SnapshotRequest request = invocation.arguments.snapshot;
    const Dataset dataset = loadAndReport(invocation, Wanted::ResultsOrEvals, console);
    request.filter = invocation.options.filter;
    const auto points = pointsWanted(dataset, invocation).map([&request](const PointList& all) {
        return configurationsMeeting(all, request.filter.limits());
    });
    if (!points || (points->empty() && (!dataset.points.empty() || dataset.evals.empty()))) {
        return refuse(points ? "no points to save" : points.error(), console);
    }
    Statements statements = dataset.statements();
    statements.add(request.statements);
    request.statements = statements;

    const auto redacted = saveSnapshot(dataset, *points, request);
    if (!redacted) {
        tell(redacted.error().message, console);
        return redacted.error().isDenied ? ExitStatus::Finding : ExitStatus::BadInput;
    }
    tellOfRedactions(*redacted, console);
    tell("saved " + counted(points->size(), "point") + " to " + request.path, console);
    return statusOf(dataset);
}

ExitStatus runSnapshotVerify(const Invocation& invocation, Console console)
{
    const Arguments& arguments = invocation.arguments;
    const auto verification = verifySnapshot(arguments.paths.front(), arguments.sourceFolder);
    for (const Problem& problem : verification ? verification->snapshot.problems : std::vector{verification.error()}) {
        tell(describe(problem), console);
    }
    print(verificationReport(verification, arguments.format), invocation, console);
    if (!verification) {
        return ExitStatus::BadInput;
    }
    return verification->passed() ? ExitStatus::Fine : ExitStatus::Finding;
}

} // namespace sweepscope
