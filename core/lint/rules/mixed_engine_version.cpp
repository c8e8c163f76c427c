#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void checkMixedEngineVersion(Inspection& inspection)
{
    inspection.requireAgreement(Measured::Container, Severity::Error);
    inspection.requireAgreement(Measured::DynamoBuild, Severity::Error);
    inspection.requireWorkersToAgree(&Worker::container, "the image", Severity::Error);
}

void checkMixedEngineVersionResults(ResultInspection& inspection)
{
    inspection.requireSameBuild(Recorded::Image);
    inspection.requireSameBuild(Recorded::Version);
}

} // namespace

extern const Rule mixedEngineVersion{
    .id = "mixed-engine-version",
    .severity = "error; note between the days of a published curve",
    .catches = "The container or the Dynamo build differs within a block, or between the workers of a deployment",
    .why = "A change of software then reads as scaling.",
    .details =
        "A container that is an alias stands for the master config's image. `#` and `/` after the registry "
        "are the same. A recipe that names no Dynamo build, or has another frontend, is not compared on that. "
        "Results are compared on their image and version. A published curve keeps the newest run of each "
        "configuration, so it often mixes versions. There, a difference between days or workflow runs is only a note.",
    .check = checkMixedEngineVersion,
    .checkResults = checkMixedEngineVersionResults,
};

} // namespace sweepscope
