#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void checkSimulatedAcceptance(Inspection& inspection)
{
    inspection.requireAgreement(Measured::RelaxedAcceptance, Severity::Error);
    const Block& block = inspection.block();
    for (const Recipe* recipe : block.recipes()) {
        const Effective* acceptance = recipe->known(Measured::Acceptance);
        if (acceptance != nullptr && acceptance->value != "none" &&
            (block.isAccuracy || (block.isl && !recipe->replaysTraces()))) {
            inspection.report(Severity::Error, {recipe}, "acceptance is simulated at " + acceptance->value,
                              {acceptance->at});
        }
    }
}

} // namespace

extern const Rule simulatedAcceptance{
    .id = "simulated-acceptance",
    .severity = "error",
    .catches = "A fixed-length or accuracy run simulates the acceptance of its drafts",
    .why = "The speed follows the number that was chosen, and the output is not the model's.",
    .fix = "Remove the setting, or waive this where the exception is documented.",
    .details = "The settings are those that `acceptance-not-golden` requires of agentic runs. SGLang's "
               "`speculative-accept-threshold-*` lets more drafts pass, so it must agree within a curve.",
    .setsPointsApart = true,
    .check = checkSimulatedAcceptance,
};

} // namespace sweepscope
