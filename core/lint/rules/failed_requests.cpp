#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

void checkFailedRequests(ResultInspection& inspection)
{
    for (const PointList* runs : {&inspection.curve().completed, &inspection.curve().failed}) {
        for (const Point* run : *runs) {
            const double failed = run->figures[Metric::Failed].value_or(0);
            const auto completed = run->figures[Metric::Completed];
            if (failed == 0 || !completed) {
                continue;
            }
            const double share = failed / (failed + *completed);
            Severity severity = share > 0.01 ? Severity::Warning : Severity::Note;
            // A run that completed nothing is on no front, so it misleads no one.
            severity = share > 0.05 && run->ok() ? Severity::Error : severity;
            inspection.report(severity, {run}, share,
                              fmt::format("{} of {} requests failed ({})", readable(failed),
                                          readable(failed + *completed), percent(share)));
        }
    }
}

} // namespace

extern const Rule failedRequests{
    .id = "failed-requests",
    .severity = "error; warning up to 5% or if none completed, note up to 1%",
    .catches = "Requests of a run failed",
    .why = "The figures then cover only the requests that succeeded, on a server that shed the rest of its load.",
    .fix = "Find the cause in the logs, and run it again.",
    .details = "InferenceX's client passes a run with up to 5% failed requests. A result that records no count of "
               "failures is not judged.",
    .setsPointsApart = true,
    .checkResults = checkFailedRequests,
};

} // namespace sweepscope
