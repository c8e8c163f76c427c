#include "core/analysis/compare/comparison.h"

#include "core/analysis/compare/compared_curves.h"
#include "core/analysis/compare/compared_findings.h"
#include "core/analysis/compare/gaps.h"
#include "core/analysis/compare/summary.h"
#include "core/model/captions.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace sweepscope {
namespace {

std::string methodOf(const std::vector<Pair>& pairs, const NoiseModel& noise)
{
    std::map<Basis, std::map<Family, double>> limits;
    std::size_t intervals = 0;
    for (const Pair& pair : pairs) {
        intervals += static_cast<std::size_t>(
            std::ranges::count_if(pair.deltas, [](const Delta& delta) { return delta.interval.has_value(); }));
        for (const Family family : mainFamilies) {
            if (const Delta* lead = pair.verdict == Verdict::NotComparable ? nullptr : pair.lead(family)) {
                limits[lead->noise.basis].emplace(family, lead->noise.limit);
            }
        }
    }
    std::vector<std::string> sentences;
    for (const auto& [basis, own] : limits) {
        constexpr std::array nouns{"throughput", "TPOT", "TTFT", "end-to-end"};
        std::vector<std::string> figures;
        for (const auto& [family, limit] : own) {
            figures.push_back(fmt::format("{} {}", nouns.at(static_cast<std::size_t>(family)), percent(limit)));
        }
        const std::array openings{std::string("Single runs are judged against the default noise table"),
                                  fmt::format("Single runs are judged against the noise in {} of your history",
                                              counted(noise.learnt().pairs, "pair")),
                                  std::string("Changes are judged against the threshold")};
        sentences.push_back(
            basis == Basis::Repeats
                ? fmt::format("Repeats are judged by 95% intervals, corrected for {}.",
                              counted(intervals, "comparison"))
                : fmt::format("{}: {}.", openings.at(static_cast<std::size_t>(basis)), join(figures, ", ")));
    }
    return join(sentences, " ");
}

/// Those of the best kind of evidence: a trace or a direct call says nothing of serving.
PairList decisivePairs(Comparison& comparison)
{
    std::map<Bucket, PairList> kinds;
    for (const Pair& pair : comparison.pairs) {
        kinds[pair.candidate.front()->bucket].push_back(&pair);
    }
    if (kinds.size() > 1) {
        const auto& [bucket, pairs] = *kinds.begin();
        comparison.caveats.push_back(
            {false, fmt::format("The verdict is that of the {} runs; {} of other kinds of evidence stand apart.",
                                name(bucket), counted(comparison.pairs.size() - pairs.size(), "pair"))});
    }
    return kinds.empty() ? PairList() : kinds.begin()->second;
}

/// Leaves out the configurations of which neither side meets the limits. Failed runs stay.
void keepWithinLimits(Pairing& pairing, Comparison& comparison)
{
    const auto counts = [&comparison](const PointList& runs) {
        return judgeLimits(runs, comparison.limits) == LimitOutcome::Meets;
    };
    std::size_t count = std::erase_if(pairing.matches, [&](const Match& match) {
        return !counts(match.base) && !counts(match.candidate) && match.candidate.front()->ok();
    });
    for (std::vector<Unpaired>* list : {&pairing.onlyBase, &pairing.onlyCandidate}) {
        count +=
            std::erase_if(*list, [&](const Unpaired& each) { return each.runs.front()->ok() && !counts(each.runs); });
    }
    const std::string leftOut = count == 0 ? ""
                                           : fmt::format(" {} left out, as neither side is known to meet them.",
                                                         counted(count, "configuration is", "configurations are"));
    comparison.caveats.push_back({false, fmt::format("Limits: {}.{}", describe(comparison.limits), leftOut)});
}

/// Nothing where there is only accuracy to compare.
std::optional<Judgement> judgeSpeed(Comparison& comparison, const PairList& pairs, bool hadPairs,
                                    const IgnoredTraits& ignored)
{
    if (!pairs.empty()) {
        Judgement judgement = judge(pairs);
        const std::string capacity = capacityClauseOf(comparison);
        judgement.grounds += capacity.empty() ? "" : "; " + capacity;
        return judgement;
    }
    if (comparison.base.points.empty() && comparison.candidate.points.empty() && !comparison.accuracy.empty()) {
        return std::nullopt;
    }
    if (hadPairs) {
        return Judgement{Verdict::NotComparable, "no pair has " + describe(comparison.limits) + " on either side"};
    }
    const Mismatch mismatch = whyUnpaired(comparison.base.points, comparison.candidate.points, ignored);
    comparison.ignorable = mismatch.ignorable;
    return Judgement{Verdict::NotComparable, mismatch.clause};
}

void addAmbiguity(Comparison& comparison)
{
    const auto ambiguous = std::ranges::count_if(comparison.onlyBase, &Unpaired::isAmbiguous) +
                           std::ranges::count_if(comparison.onlyCandidate, &Unpaired::isAmbiguous);
    if (ambiguous > 0) {
        comparison.caveats.push_back(
            {true,
             fmt::format("{} unpaired, as several of the other side fit; narrow a side with a filter.",
                         counted(static_cast<std::size_t>(ambiguous), "configuration is", "configurations are"))});
    }
}

void addStaleSides(Comparison& comparison)
{
    std::vector<std::pair<std::string, const Front*>> fronts;
    for (const ComparedCurve& curve : comparison.curves) {
        const std::string name = comparison.curves.size() > 1 ? " of " + curve.fullName() : "";
        fronts.emplace_back("the base" + name, &curve.base.front);
        fronts.emplace_back("the candidate" + name, &curve.candidate.front);
    }
    addStaleFronts(fronts, comparison.caveats);
}

void addCaveats(Comparison& comparison)
{
    for (const Dataset* dataset : {comparison.base.dataset, comparison.candidate.dataset}) {
        for (Caveat& caveat : caveatsOf(*dataset, {})) {
            addOnce(comparison.caveats, std::move(caveat));
        }
    }
    for (const auto& [side, noun] :
         {std::pair(&comparison.base, "base"), std::pair(&comparison.candidate, "candidate")}) {
        addInventedFigures(side->points, comparison.caveats);
        if (std::ranges::any_of(side->points, [](const Point* point) {
                return point->bucket == Bucket::Correctness && !point->ok();
            })) {
            comparison.caveats.push_back({true, fmt::format("The correctness gate of the {} failed.", noun)});
        }
    }
    const auto armOf = [](const ComparedSide& side) {
        return side.points.empty() ? Symbol() : side.points.front()->label(Label::Arm);
    };
    if (isBaseFirst(armOf(comparison.base).text(), armOf(comparison.candidate).text()) == false &&
        std::ranges::none_of(comparison.base.points, [](const Point* run) { return run->remarks.isFirstArm; })) {
        comparison.caveats.push_back(
            {true, "By their captions, the base is the later of the two; the sides may need swapping."});
    }
}

} // namespace

std::string_view name(ComparedFinding::Whose whose)
{
    constexpr std::array names{"between", "candidate", "both", "base"};
    return names.at(static_cast<std::size_t>(whose));
}

std::string ComparedCurve::fullName() const
{
    return title(base.panel) + (name.empty() ? "" : " · " + name);
}

PairList Comparison::allPairs() const
{
    PairList all;
    std::ranges::transform(pairs, std::back_inserter(all), [](const Pair& pair) { return &pair; });
    return all;
}

std::string Comparison::grounds() const
{
    return join(sentences, " ") +
           (ignorable.empty() ? "" : fmt::format(" --ignore {} compares across that.", join(ignorable, ",")));
}

std::string Comparison::summary() const
{
    return fmt::format("{}: {}", headline(verdict), grounds());
}

bool Comparison::fails() const
{
    return isIncomplete || verdict == Verdict::Regressed || verdict == Verdict::Mixed ||
           verdict == Verdict::NotComparable || std::ranges::any_of(findings, [](const ComparedFinding& each) {
               return each.finding.isStanding(Severity::Error) && each.whose <= ComparedFinding::Whose::Candidate;
           });
}

Comparison compare(ComparedSide base, ComparedSide candidate, const CompareOptions& options, const PointList& history)
{
    Comparison comparison{std::move(base), std::move(candidate)};
    Pairing pairing = pairUp(comparison.base.points, comparison.candidate.points, options.ignored);
    const bool hadPairs = !pairing.matches.empty();
    comparison.limits = options.limits;
    if (!options.limits.empty()) {
        keepWithinLimits(pairing, comparison);
    }
    comparison.onlyBase = std::move(pairing.onlyBase);
    comparison.onlyCandidate = std::move(pairing.onlyCandidate);
    PointList judged;
    for (Match& match : pairing.matches) {
        judged.insert(judged.end(), match.candidate.begin(), match.candidate.end());
        comparison.pairs.push_back({std::move(match.base), std::move(match.candidate)});
    }
    const NoiseModel noise = options.noise ? NoiseModel(*options.noise, options.thresholds)
                                           : NoiseModel(history, judged, options.thresholds);
    comparison.options = options;
    comparison.options.noise = noise.learnt();

    matchCurves(comparison, options);
    compareAccuracy(comparison, options);
    findFaults(comparison);
    judgePairs(comparison.pairs, noise);
    judgeCurves(comparison);
    comparison.differences = differencesOf(comparison.allPairs());
    comparison.method = methodOf(comparison.pairs, noise);

    const PairList pairs = decisivePairs(comparison);
    const Judgement judgement =
        withAccuracy(judgeSpeed(comparison, pairs, hadPairs, options.ignored), comparison.accuracy);
    if (!comparison.curves.empty()) {
        findGaps(comparison, pairs.empty() ? Bucket::Serving : pairs.front()->candidate.front()->bucket, options,
                 noise);
    }
    if (const auto broken = std::ranges::count_if(comparison.accuracy.candidate,
                                                  [](const Eval* eval) { return eval->scores.empty(); })) {
        comparison.gaps.push_back(counted(static_cast<std::size_t>(broken), "eval") + " of the candidate broke");
    }
    comparison.isIncomplete = !comparison.gaps.empty() && !options.allowsMissing;
    const bool hasFailed =
        isAmong(judgement.verdict, std::array{Verdict::Regressed, Verdict::Mixed, Verdict::NotComparable});
    comparison.verdict = comparison.isIncomplete && !hasFailed ? Verdict::Incomplete : judgement.verdict;
    comparison.sentences = summaryOf(comparison, judgement);
    comparison.changes = changesAmong(pairs, judgement.verdict);
    addAmbiguity(comparison);
    addStaleSides(comparison);
    addCaveats(comparison);
    return comparison;
}

} // namespace sweepscope
