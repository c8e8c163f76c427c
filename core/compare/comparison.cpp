#include "core/compare/comparison.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/compare/compared_curves.h"
#include "core/compare/compared_findings.h"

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
                                              counted(noise.historyPairs(), "pair")),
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

std::size_t countOf(const std::vector<Unpaired>& list, bool completed)
{
    return static_cast<std::size_t>(
        std::ranges::count(list, completed, [](const Unpaired& each) { return each.runs.front()->ok(); }));
}

void addCoverage(Comparison& comparison)
{
    if (comparison.curves.size() > 1 && comparison.verdict <= Verdict::Mixed) {
        std::vector<std::string> counts;
        for (const Verdict verdict : {Verdict::Regressed, Verdict::Mixed, Verdict::Improved}) {
            if (const auto count = std::ranges::count(comparison.curves, verdict, &ComparedCurve::verdict); count > 0) {
                counts.push_back(fmt::format("{} {}", count, name(verdict)));
            }
        }
        comparison.summary +=
            counts.empty() ? ""
                           : fmt::format(" Of {}: {}.", counted(comparison.curves.size(), "curve"), join(counts, ", "));
    }
    if (const std::size_t lost = countOf(comparison.onlyBase, true); lost > 0 && !comparison.pairs.empty()) {
        comparison.summary += fmt::format(" The candidate lacks {} of the base.", counted(lost, "configuration"));
    }
    if (const std::size_t failed = countOf(comparison.onlyCandidate, false); failed > 0) {
        comparison.summary += fmt::format(" {} of the candidate failed.", counted(failed, "other configuration"));
    }
    const auto ambiguous = std::ranges::count_if(comparison.onlyBase, &Unpaired::isAmbiguous) +
                           std::ranges::count_if(comparison.onlyCandidate, &Unpaired::isAmbiguous);
    if (ambiguous > 0) {
        comparison.caveats.push_back(
            {true,
             fmt::format("{} unpaired, as several of the other side fit; narrow a side with a filter.",
                         counted(static_cast<std::size_t>(ambiguous), "configuration is", "configurations are"))});
    }
}

/// Pairs that held up say nothing of what the candidate dropped.
void addFronts(Comparison& comparison, const NoiseModel& noise)
{
    const auto isSunk = [&noise](const ComparedCurve& curve) {
        return curve.lost > 0 && curve.ratio && noise.of(curve.axes.y).isExceededBy(curve.ratio->mean) &&
               (curve.ratio->mean < 1) == (info(curve.axes.y).better == Better::Higher);
    };
    const auto sunk = std::ranges::find_if(comparison.curves, isSunk);
    const bool looksFine = comparison.verdict == Verdict::WithinNoise || comparison.verdict == Verdict::Improved;
    const ComparedCurve* quoted = comparison.curves.size() == 1 ? &comparison.curves.front() : nullptr;
    if (sunk != comparison.curves.end() && looksFine) {
        comparison.summary = "Inconclusive: a front is worse for what the candidate lacks. The pairs are " +
                             uncapitalised(comparison.summary);
        comparison.verdict = Verdict::Inconclusive;
        quoted = &*sunk;
    }
    if (quoted != nullptr && quoted->ratio && quoted->ratio->x.span() > 0) {
        comparison.summary += fmt::format(
            " At equal {}, the front{} is {} times the base's.", info(quoted->axes.x).name,
            comparison.curves.size() > 1 ? fmt::format(" of {} on {}", quoted->name, title(quoted->base.panel)) : "",
            withDecimals(quoted->ratio->mean, 2));
    }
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
    const auto isCaptioned = [](const ComparedSide& side, std::string_view word) {
        return !side.points.empty() &&
               isAmong(word, split(lowercase(side.points.front()->label(Label::Arm).text()), " ()"));
    };
    if (isCaptioned(comparison.base, "after") || isCaptioned(comparison.candidate, "before")) {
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

bool Comparison::fails() const
{
    return verdict == Verdict::Regressed || verdict == Verdict::Mixed || verdict == Verdict::NotComparable ||
           std::ranges::any_of(findings, [](const ComparedFinding& each) {
               return each.finding.isStanding(Severity::Error) && each.whose <= ComparedFinding::Whose::Candidate;
           });
}

Comparison compare(ComparedSide base, ComparedSide candidate, const CompareOptions& options, const PointList& history)
{
    Comparison comparison{std::move(base), std::move(candidate)};
    Pairing pairing = pairUp(comparison.base.points, comparison.candidate.points, options.ignored);
    comparison.onlyBase = std::move(pairing.onlyBase);
    comparison.onlyCandidate = std::move(pairing.onlyCandidate);
    PointList judged;
    for (Match& match : pairing.matches) {
        judged.insert(judged.end(), match.candidate.begin(), match.candidate.end());
        comparison.pairs.push_back({std::move(match.base), std::move(match.candidate)});
    }
    const NoiseModel noise(history, judged, options.thresholds);

    matchCurves(comparison, options);
    findFaults(comparison);
    judgePairs(comparison.pairs, noise);
    judgeCurves(comparison);
    comparison.differences = differencesOf(comparison.pairs);
    comparison.method = methodOf(comparison.pairs, noise);

    const PairList pairs = decisivePairs(comparison);
    const Judgement judgement =
        pairs.empty() ? Judgement{Verdict::NotComparable,
                                  "Not comparable: " +
                                      whyUnpaired(comparison.base.points, comparison.candidate.points, options.ignored)}
                      : judge(pairs);
    comparison.verdict = judgement.verdict;
    comparison.summary = judgement.summary;
    addFronts(comparison, noise);
    addCoverage(comparison);
    addCaveats(comparison);
    return comparison;
}

} // namespace sweepscope
