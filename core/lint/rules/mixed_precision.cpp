#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void checkMixedPrecision(Inspection& inspection)
{
    inspection.requireAgreement(Measured::KvCacheType, Severity::Warning);
    inspection.requireWorkersToAgree(&Worker::kvCacheType, "the KV-cache type", Severity::Warning);
}

void checkMixedPrecisionResults(ResultInspection& inspection)
{
    inspection.requireAgreement(Recorded::KvCacheType, Severity::Warning);
}

} // namespace

extern const Rule mixedPrecision{
    .id = "mixed-precision",
    .severity = "warning",
    .catches = "The KV-cache type differs within a block, or between the workers of a recipe",
    .why = "One precision label then covers two kinds of numerics.",
    .details = "A recipe that sets no type counts as `auto`, and `fp8_e4m3` counts as `fp8`.",
    .check = checkMixedPrecision,
    .checkResults = checkMixedPrecisionResults,
};

} // namespace sweepscope
