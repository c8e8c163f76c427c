#include "app/compared_sources.h"
#include "app/invocation.h"
#include "core/curves/limits.h"
#include "core/sources/snapshot/verification.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {

namespace {

/// What was claimed of its sources is still claimed.
SnapshotRequest requestFor(const Dataset& dataset, const Invocation& invocation)
{
    SnapshotRequest request = invocation.arguments.snapshot;
    request.statements = dataset.statements();
    request.statements.add(invocation.arguments.snapshot.statements);
    request.view = invocation.view();
    return request;
}

ExitStatus tellOfSaving(const Saved& saved, const std::string& what, const Invocation& invocation, Console console)
{
    if (!saved) {
        tell(saved.error().message, console);
        return saved.error().isDenied ? ExitStatus::Finding : ExitStatus::BadInput;
    }
    tellOfRedactions(*saved, console);
    tell("saved " + what + " to " + invocation.arguments.snapshot.path, console);
    return ExitStatus::Fine;
}

ExitStatus saveComparison(const Invocation& invocation, Console console)
{
    const auto sources =
        compareSources(invocation, invocation.arguments.compare.base, invocation.request.paths, console);
    if (!sources) {
        return refuse(sources.error(), console);
    }
    const Comparison& comparison = sources->comparison;
    const std::string what =
        fmt::format("{} of the base and {} of the candidate", counted(comparison.base.points.size(), "point"),
                    comparison.candidate.points.size());
    const ExitStatus status = tellOfSaving(
        saveSnapshot(comparison, requestFor(*comparison.candidate.dataset, invocation)), what, invocation, console);
    return status == ExitStatus::Fine ? sources->status() : status;
}

} // namespace

ExitStatus runSnapshotSave(const Invocation& invocation, Console console)
{
    if (invocation.namesSides()) {
        return saveComparison(invocation, console);
    }
    const Dataset dataset = loadAndReport(invocation, Wanted::ResultsOrEvals, console);
    const auto points = pointsWanted(dataset, invocation);
    if (!points || (points->empty() && (!dataset.points.empty() || dataset.evals.empty()))) {
        return refuse(points ? "no points to save" : points.error(), console);
    }
    const ComparedSide whole{{}, &dataset, *points, dataset.unjoinedEvals(invocation.options.filter)};
    const ExitStatus status = tellOfSaving(saveSnapshot(whole, requestFor(dataset, invocation)),
                                           counted(points->size(), "point"), invocation, console);
    return status == ExitStatus::Fine ? statusOf(dataset) : status;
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
