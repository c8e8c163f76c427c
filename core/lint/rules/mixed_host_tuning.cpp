#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void checkMixedHostTuning(Inspection& inspection)
{
    inspection.requireAgreement(Measured::NumaBinding, Severity::Warning);
}

void checkMixedHostTuningResults(ResultInspection& inspection)
{
    inspection.requireAgreement(Recorded::NumaBinding, Severity::Warning);
}

} // namespace

extern const Rule mixedHostTuning{
    .id = "mixed-host-tuning",
    .severity = "warning",
    .catches = "`numa-bind` is on for only some recipes of a block",
    .why = "Binding workers to their NUMA node favours only that part of the curve.",
    .details = "A recipe counts as bound if any of its roles (prefill, decode or aggregated) sets the flag.",
    .check = checkMixedHostTuning,
    .checkResults = checkMixedHostTuningResults,
};

} // namespace sweepscope
