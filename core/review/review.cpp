#include "core/review/review.h"

#include <algorithm>

namespace sweepscope {

const FetchedRun* Review::run() const
{
    if (results.fetches.size() != 1) {
        return nullptr;
    }
    const std::optional<FetchedRun>& fetched = results.fetches.front().run;
    return fetched ? &*fetched : nullptr;
}

std::size_t Review::newErrors() const
{
    return static_cast<std::size_t>(std::ranges::count_if(
        findings, [](const ReviewFinding& each) { return each.isNew() && each.finding.isStanding(Severity::Error); }));
}

bool Review::lacksEvidence() const
{
    return !allowsMissing && std::ranges::any_of(signOff, [](const SignOffFact& fact) {
        return fact.weight == SignOffFact::Weight::Gating && fact.state == SignOffFact::State::Fails;
    });
}

bool Review::hasRegression() const
{
    return comparison && (comparison->verdict == Verdict::Regressed || comparison->verdict == Verdict::Mixed);
}

} // namespace sweepscope
