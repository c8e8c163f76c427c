#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void checkMixedWorkload(Inspection& inspection)
{
    inspection.requireAgreement(Measured::Client, Severity::Error);
    inspection.requireAgreement(Measured::Dataset, Severity::Error);
    inspection.requireAgreement(Measured::RangeRatio, Severity::Error);
    inspection.requireAgreement(Measured::RequestExtras, Severity::Error);
    if (!inspection.block().sweepsRate) {
        inspection.requireAgreement(Measured::RequestRate, Severity::Warning);
    }
}

void checkMixedWorkloadResults(ResultInspection& inspection)
{
    inspection.requireAgreement(Recorded::Dataset, Severity::Error);
    inspection.requireAgreement(Recorded::RangeRatio, Severity::Error);
}

} // namespace

extern const Rule mixedWorkload{
    .id = "mixed-workload",
    .severity = "error; warning if only the request rate differs",
    .catches = "The client, dataset, range ratio, request parameters or request rate differs within a block",
    .why = "These points answer different loads.",
    .details =
        "Request parameters are flags such as `--extra-inputs`, which turn thinking on or off. In a plain script "
        "the rate is a load, and may differ. Results are compared on their dataset and range ratio.",
    .check = checkMixedWorkload,
    .checkResults = checkMixedWorkloadResults,
};

} // namespace sweepscope
