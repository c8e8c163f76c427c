#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void check(Inspection& inspection)
{
    inspection.requireAgreement(Measured::Container, Severity::Error);
    inspection.requireAgreement(Measured::DynamoBuild, Severity::Error);
}

} // namespace

extern const Rule mixedEngineVersion{
    .id = "mixed-engine-version",
    .severity = "error",
    .catches = "The container or the Dynamo build differs within a block",
    .why = "A change of software then reads as scaling.",
    .details = "A container that is an alias stands for the master config's image. `#` and `/` after the registry "
               "are the same. A recipe that names no Dynamo build, or has another frontend, is not compared on that.",
    .check = check,
};

} // namespace sweepscope
