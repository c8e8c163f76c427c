#include "core/analysis/compare/judgement.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

Change changeOf(const Movement& movement, Verdict direction)
{
    const Delta* delta = movement.deltas.front();
    if (movement.among > 1) {
        return {delta->metric, medianChange(movement.deltas), direction, movement.deltas.size(), movement.among};
    }
    // Clients print the mean first, and bug reports quote it.
    const Delta* mean = movement.family == Family::Ttft ? movement.first->find(Metric::TtftMean) : nullptr;
    delta = mean != nullptr && mean->verdict == delta->verdict ? mean : delta;
    return {delta->metric, delta->change(), direction, 1, 1};
}

std::string phraseOf(const Movement& movement)
{
    const Change change = changeOf(movement, movement.deltas.front()->verdict);
    return fmt::format("{} {}{}", nounOf(change.metric), signedPercent(change.share),
                       change.among > 1 ? fmt::format(" in {} of {}", change.pairs, counted(change.among, "pair"))
                                        : "");
}

/// Of the movements that are at least this strong. End-to-end latency follows from the others and is named only as one
/// of two, and the tails only if nothing else moved.
std::vector<std::string> phrasesOf(const Direction& direction, Strength least)
{
    std::vector<std::string> phrases;
    for (const Movement& movement : direction.movements) {
        const bool addsLittle = isAmong(movement.family, tailFamilies)
                                    ? !phrases.empty()
                                    : movement.family == Family::E2e && phrases.size() > 1;
        if (movement.strength >= least && !movement.deltas.empty() && !addsLittle) {
            phrases.push_back(phraseOf(movement));
        }
    }
    return phrases;
}

std::string changesOf(const Direction& direction)
{
    const bool isCommon = std::ranges::any_of(direction.movements, &Movement::isCommon);
    return join(phrasesOf(direction, Strength::Likely), ", ") + (isCommon ? ", a common shift" : "");
}

/// "in 2 of 30 pairs, such as the first's reason"
std::string reasonIn(const PairList& pairs, const auto& test)
{
    PairList chosen;
    std::ranges::copy_if(pairs, std::back_inserter(chosen), [&test](const Pair* pair) { return test(*pair); });
    if (chosen.empty()) {
        return {};
    }
    std::string reason = listed(chosen.front()->reasons);
    const bool isShared =
        std::ranges::all_of(chosen, [&chosen](const Pair* pair) { return pair->reasons == chosen.front()->reasons; });
    if (isShared && chosen.size() == pairs.size()) {
        return reason;
    }
    return fmt::format("in {} of {}{} {}", chosen.size(), counted(pairs.size(), "pair"),
                       isShared ? "" : ", as in one where", reason);
}

/// A shift of the whole sweep that is not common enough to count.
std::string driftOf(const PairList& pairs)
{
    for (const Family family : mainFamilies) {
        const std::vector<const Delta*> deltas = leadsOf(pairs, family);
        if (hasDrifted(deltas) && deltas.front()->noise.basis != Basis::Repeats) {
            return fmt::format("{} moved by {} at the median, but not in enough pairs to tell",
                               nounOf(deltas.front()->metric), signedPercent(medianChange(deltas)));
        }
    }
    return {};
}

std::string steadinessOf(const PairList& pairs)
{
    std::vector<std::string> phrases;
    for (const Family family : mainFamilies) {
        if (const auto deltas = leadsOf(pairs, family); !deltas.empty() && phrases.size() < 3) {
            phrases.push_back(
                fmt::format("{} {}", nounOf(deltas.front()->metric), signedPercent(medianChange(deltas))));
        }
    }
    return join(phrases, ", ") + (pairs.size() > 1 ? " at the median of " + counted(pairs.size(), "pair") : "");
}

Judgement said(Verdict verdict, std::vector<std::string> clauses)
{
    std::erase(clauses, "");
    return {verdict, join(clauses, "; ")};
}

/// Whether its repeats leave open a change of at least `times` the noise.
bool isUnclear(const Pair& pair, double times)
{
    return std::ranges::any_of(mainFamilies, [&](Family family) {
        const Delta* lead = pair.lead(family);
        return lead != nullptr && lead->verdict == Verdict::Inconclusive &&
               std::abs(std::log(lead->ratio())) >= times * lead->noise.limit;
    });
}

Judgement withoutAChange(const PairList& pairs, const Direction& worse, const Direction& better)
{
    std::vector<std::string> suspects = phrasesOf(worse, Strength::Suspected);
    std::ranges::move(phrasesOf(better, Strength::Suspected), std::back_inserter(suspects));
    if (!suspects.empty()) {
        return said(Verdict::Inconclusive,
                    {join(suspects, ", "), "noise alone does that too often, so repeat the runs"});
    }
    // Among many pairs, a few always have a stray repeat.
    const auto wide =
        static_cast<std::size_t>(std::ranges::count_if(pairs, [](const Pair* pair) { return isUnclear(*pair, 0); }));
    if (2 * wide >= pairs.size() ||
        std::ranges::any_of(pairs, [](const Pair* pair) { return isUnclear(*pair, farBeyondNoise); })) {
        return said(Verdict::Inconclusive,
                    {steadinessOf(pairs), fmt::format("the repeats{} disagree too much to tell",
                                                      pairs.size() > 1 ? " of " + counted(wide, "pair") : "")});
    }
    const std::string shed = reasonIn(pairs, [](const Pair& pair) {
        return pair.failures == Failures::FellClearly && pair.verdict == Verdict::Inconclusive;
    });
    if (const std::string drift = driftOf(pairs); !drift.empty() || !shed.empty()) {
        return said(Verdict::Inconclusive, {drift, shed});
    }
    if (std::ranges::all_of(mainFamilies, [&pairs](Family family) { return leadsOf(pairs, family).empty(); })) {
        return said(Verdict::Inconclusive,
                    {"no pair has a throughput, TPOT, TTFT or end-to-end latency on both sides"});
    }
    const auto strays =
        std::ranges::count_if(pairs, [](const Pair* pair) { return pair->verdict != Verdict::WithinNoise; });
    return said(Verdict::WithinNoise,
                {steadinessOf(pairs),
                 strays == 0 ? ""
                             : fmt::format("{} not, as chance would have it",
                                           counted(static_cast<std::size_t>(strays), "pair is", "pairs are"))});
}

Judgement judgeComparable(const PairList& pairs, double share)
{
    const Direction worse = directionOf(pairs, Verdict::Regressed, share);
    const Direction better = directionOf(pairs, Verdict::Improved, share);
    const std::string failures =
        reasonIn(pairs, [](const Pair& pair) { return pair.failures == Failures::RoseClearly; });
    const std::string recovered =
        reasonIn(pairs, [](const Pair& pair) { return !pair.base.front()->ok() && pair.candidate.front()->ok(); });
    const bool isWorse = worse.strength == Strength::Shown || !failures.empty();
    const bool isBetter = better.strength == Strength::Shown;
    const std::string losses = changesOf(worse);
    const std::string gains = changesOf(better);
    // Once something has changed, less is asked of the other direction.
    if ((isWorse && !gains.empty()) || (isBetter && !losses.empty())) {
        return said(Verdict::Mixed, {losses, failures, "but " + gains});
    }
    if (isWorse) {
        return said(Verdict::Regressed, {losses, failures});
    }
    if (!isBetter && (recovered.empty() || worse.strength > Strength::None)) {
        return withoutAChange(pairs, worse, better);
    }
    if (const std::string doubt = reasonIn(pairs, [](const Pair& pair) { return pair.isGainDoubtful; });
        !doubt.empty()) {
        return said(Verdict::Inconclusive, {gains, recovered, "but " + doubt});
    }
    const std::string stragglers = join(phrasesOf(worse, Strength::Suspected), ", ");
    return said(Verdict::Improved, {gains, recovered, stragglers.empty() ? "" : stragglers + " may be noise"});
}

} // namespace

Judgement judge(const PairList& pairs, double share)
{
    PairList comparable;
    std::ranges::copy_if(pairs, std::back_inserter(comparable),
                         [](const Pair* pair) { return pair->verdict != Verdict::NotComparable; });
    const std::string unlike = reasonIn(pairs, [](const Pair& pair) { return pair.verdict == Verdict::NotComparable; });
    if (comparable.empty()) {
        return said(Verdict::NotComparable, {unlike});
    }
    Judgement rest = judgeComparable(comparable, share);
    if (unlike.empty()) {
        return rest;
    }
    // A loss among the others stands, but a gain does not.
    if (rest.verdict == Verdict::Regressed || rest.verdict == Verdict::Mixed) {
        return said(rest.verdict, {rest.grounds, "not comparable: " + unlike});
    }
    return said(Verdict::NotComparable, {unlike, asTheRest(rest)});
}

std::vector<Change> changesAmong(const PairList& pairs, Verdict verdict)
{
    PairList comparable = pairs;
    std::erase_if(comparable, [](const Pair* pair) { return pair->verdict == Verdict::NotComparable; });
    std::vector<Change> changes;
    std::vector<Family> named;
    for (const Verdict direction : {Verdict::Regressed, Verdict::Improved}) {
        if (comparable.empty() || (verdict != direction && verdict != Verdict::Mixed)) {
            continue;
        }
        for (const Movement& movement : directionOf(comparable, direction, 1).movements) {
            if (movement.strength >= Strength::Likely && !movement.deltas.empty()) {
                changes.push_back(changeOf(movement, direction));
                named.push_back(movement.family);
            }
        }
    }
    for (const Family family : mainFamilies) {
        if (const auto leads = leadsOf(comparable, family); !leads.empty() && !isAmong(family, named)) {
            changes.push_back(
                {leads.front()->metric, medianChange(leads), Verdict::WithinNoise, leads.size(), leads.size()});
        }
    }
    return changes;
}

std::string headline(Verdict verdict)
{
    return capitalised(replaced(name(verdict), "-", " "));
}

std::string asTheRest(const Judgement& judgement)
{
    return fmt::format("the rest is {}: {}", uncapitalised(headline(judgement.verdict)), judgement.grounds);
}

std::string describe(const Delta& delta)
{
    return fmt::format("{} {}", nounOf(delta.metric), signedPercent(delta.change()));
}

} // namespace sweepscope
