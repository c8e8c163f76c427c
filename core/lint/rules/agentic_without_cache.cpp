#include "core/lint/rule.h"

namespace sweepscope {
namespace {

void checkAgenticWithoutCache(Inspection& inspection)
{
    const Block& block = inspection.block();
    for (const Recipe* recipe : block.recipes()) {
        const Effective* caching = recipe->known(Measured::PrefixCaching);
        if (caching != nullptr && caching->value != "on" && (block.isAgentic || recipe->replaysTraces())) {
            inspection.report(block.isAgentic ? Severity::Error : Severity::Warning, {recipe},
                              "traces are replayed with prefix caching " + caching->value, {caching->at});
        }
    }
}

} // namespace

extern const Rule agenticWithoutCache{
    .id = "agentic-without-cache",
    .severity = "error; warning for other traces than InferenceX's",
    .catches = "A trace is replayed with the prefix cache off",
    .why = "Each turn of a session is then prefilled from its start, which no deployment does.",
    .fix = "Leave prefix caching on.",
    .details = "Only the prefill or aggregated role counts.",
    .setsPointsApart = true,
    .check = checkAgenticWithoutCache,
};

} // namespace sweepscope
