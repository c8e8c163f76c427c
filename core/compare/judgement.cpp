#include "core/compare/judgement.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/compare/statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

/// A pair that moves this many times the noise is worth another run, however many pairs there are.
constexpr double farBeyondNoise = 5;

/// How strongly a family moved in one direction.
enum class Strength : std::uint8_t { None, Suspected, Likely, Shown };

struct Movement {
    Family family = Family::Throughput;
    Strength strength = Strength::None;
    /// Those beyond noise.
    std::vector<const Delta*> deltas = {};
    const Pair* first = nullptr;
    /// The pairs that have the family.
    std::size_t among = 0;
};

bool counts(const Pair& pair, Verdict direction)
{
    return direction == Verdict::Improved || pair.failures != Failures::FellClearly;
}

/// For each k, the chance that noise alone moves k of these pairs as far as the k largest went; the least of those.
double chanceOf(std::vector<double> chances, std::size_t pairs)
{
    std::ranges::sort(chances);
    double least = 1;
    for (std::size_t k = 0; k < chances.size(); ++k) {
        least = std::min(least, chanceOfAtLeast(k + 1, pairs, chances[k]));
    }
    return least;
}

/// Of all the pairs together, or of one curve's, as a change to one curve would drown among many.
double chanceOf(const PairList& pairs, Family family, Verdict direction)
{
    struct Tally {
        std::size_t pairs = 0;
        std::vector<double> chances;
    };
    Tally all;
    std::map<std::size_t, Tally> curves;
    for (const Pair* pair : pairs) {
        const Delta* delta = pair->lead(family);
        if (delta == nullptr) {
            continue;
        }
        const bool hasMoved = delta->verdict == direction && counts(*pair, direction);
        for (Tally* tally : {&all, &curves[pair->curve]}) {
            ++tally->pairs;
            if (hasMoved) {
                tally->chances.push_back(delta->chance);
            }
        }
    }
    double least = chanceOf(all.chances, all.pairs);
    for (const auto& [curve, tally] : curves) {
        const double looks = static_cast<double>(all.pairs) / static_cast<double>(tally.pairs);
        least = std::min(least, looks * chanceOf(tally.chances, tally.pairs));
    }
    return least;
}

Movement movementOf(const PairList& pairs, Family family, Verdict direction, double share)
{
    Movement movement{family};
    bool hasOutlier = false;
    for (const Pair* pair : pairs) {
        const Delta* delta = pair->lead(family);
        movement.among += delta ? 1 : 0;
        if (delta != nullptr && delta->verdict == direction && counts(*pair, direction)) {
            movement.deltas.push_back(delta);
            movement.first = movement.first ? movement.first : pair;
            hasOutlier = hasOutlier || std::abs(std::log(delta->ratio())) > farBeyondNoise * delta->noise.limit;
        }
    }
    if (movement.deltas.empty()) {
        return movement;
    }
    // A lone pair need only be beyond noise. More pairs are more ways to be unlucky, and so are the tails.
    const double looks = static_cast<double>(movement.among) / share;
    const double alpha = 0.1 / (looks + 3) / (isAmong(family, tailFamilies) ? 3 : 1);
    const double chance = chanceOf(pairs, family, direction) / share;
    if (chance <= 1.5 * alpha) {
        movement.strength = chance <= alpha ? Strength::Shown : Strength::Likely;
    } else if (direction == Verdict::Regressed ? chance <= 6 * alpha || (hasOutlier && isAmong(family, mainFamilies))
                                               : chance <= 3 * alpha) {
        movement.strength = Strength::Suspected;
    }
    return movement;
}

struct Direction {
    std::vector<Movement> movements;
    Strength strength = Strength::None;
};

Direction directionOf(const PairList& pairs, Verdict direction, double share)
{
    Direction found;
    for (const auto families : {std::span<const Family>(mainFamilies), std::span<const Family>(tailFamilies)}) {
        for (const Family family : families) {
            found.movements.push_back(movementOf(pairs, family, direction, share));
            found.strength = std::max(found.strength, found.movements.back().strength);
        }
    }
    return found;
}

std::string nounOf(Metric metric)
{
    return uncapitalised(info(metric).label);
}

double medianChange(const std::vector<const Delta*>& deltas)
{
    std::vector<double> changes;
    changes.reserve(deltas.size());
    for (const Delta* delta : deltas) {
        changes.push_back(delta->change());
    }
    return median(std::move(changes));
}

std::string phraseOf(const Movement& movement)
{
    const Delta* delta = movement.deltas.front();
    if (movement.among > 1) {
        return fmt::format("{} {} in {} of {}", nounOf(delta->metric), signedPercent(medianChange(movement.deltas)),
                           movement.deltas.size(), counted(movement.among, "pair"));
    }
    // Clients print the mean first, and bug reports quote it.
    const Delta* mean = movement.family == Family::Ttft ? movement.first->find(Metric::TtftMean) : nullptr;
    delta = mean != nullptr && mean->verdict == delta->verdict ? mean : delta;
    return fmt::format("{} {}", nounOf(delta->metric), signedPercent(delta->change()));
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

std::vector<const Delta*> leadsOf(const PairList& pairs, Family family)
{
    std::vector<const Delta*> deltas;
    for (const Pair* pair : pairs) {
        if (const Delta* delta = pair->lead(family)) {
            deltas.push_back(delta);
        }
    }
    return deltas;
}

/// A shift of the whole sweep that no single run could show.
std::string driftOf(const PairList& pairs)
{
    for (const Family family : mainFamilies) {
        const std::vector<const Delta*> deltas = leadsOf(pairs, family);
        if (deltas.size() >= 5 && deltas.front()->noise.basis < Basis::Threshold &&
            std::abs(medianChange(deltas)) > std::max(deltas.front()->noise.limit / 2, deltas.front()->noise.floor)) {
            return fmt::format("{} moved by {} across the pairs, less than one run can show",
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
    return {verdict, fmt::format("{}: {}.", headline(verdict), join(clauses, "; "))};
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
    if (std::ranges::all_of(pairs, [](const Pair* pair) { return pair->deltas.empty(); })) {
        return said(Verdict::Inconclusive, {"no pair has a metric that both sides measured"});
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
    const std::string losses = join(phrasesOf(worse, Strength::Likely), ", ");
    const std::string gains = join(phrasesOf(better, Strength::Likely), ", ");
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
    Judgement refusal = said(Verdict::NotComparable, {unlike});
    if (comparable.empty()) {
        return refusal;
    }
    Judgement rest = judgeComparable(comparable, share);
    if (unlike.empty()) {
        return rest;
    }
    // A loss among the others stands, but a gain does not.
    if (rest.verdict == Verdict::Regressed || rest.verdict == Verdict::Mixed) {
        return {rest.verdict, rest.summary + " " + refusal.summary};
    }
    refusal.summary += " The rest is " + uncapitalised(rest.summary);
    return refusal;
}

std::string headline(Verdict verdict)
{
    return capitalised(replaced(name(verdict), "-", " "));
}

} // namespace sweepscope
