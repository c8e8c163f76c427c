#include "core/lint/agreement.h"
#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void checkMixedClient(Inspection& inspection)
{
    // Two clients share no flags, and mixed-workload says that they are two.
    if (!findDifferences(inspection.block(), {{}, Measured::Client, {}, {}, {}}).empty()) {
        return;
    }
    for (const std::string& key : otherClientKeysOf(inspection.block())) {
        inspection.requireAgreement(key, Severity::Warning);
    }
}

void checkMixedClientResults(ResultInspection& inspection)
{
    for (const Recorded setting :
         {Recorded::Tool, Recorded::Streaming, Recorded::IgnoreEos, Recorded::Temperature, Recorded::Burstiness}) {
        inspection.requireAgreement(setting, Severity::Warning);
    }
}

} // namespace

extern const Rule mixedClient{
    .id = "mixed-client",
    .severity = "warning",
    .catches = "The load generator, or how it sends requests, differs within a curve or between two sides",
    .why = "Clients make prompts, count tokens and time them differently, so part of the curve is the client.",
    .fix = "Measure the whole curve with one client and one set of its options.",
    .details = "In recipes, every flag and variable of the client must agree, unless it is known to be the load or "
               "harmless. One that is left out has the default that the client's script gives it. In results, it "
               "compares the tool, streaming, `ignore_eos`, the temperature and burstiness. Tables and InferenceX's "
               "rows do not say which tool ran, and are not compared on that. Where the two sides of a comparison used "
               "different clients, a loss is still reported as a regression, but a gain is inconclusive.",
    .check = checkMixedClient,
    .checkResults = checkMixedClientResults,
};

} // namespace sweepscope
