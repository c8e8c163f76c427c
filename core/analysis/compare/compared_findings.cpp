#include "core/analysis/compare/compared_findings.h"

#include "core/analysis/compare/likeness.h"
#include "core/analysis/recipe_join.h"
#include "core/lint/result_checks.h"
#include "core/lint/rule.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

using Whose = ComparedFinding::Whose;

void addUnlikenesses(Comparison& comparison)
{
    struct Group {
        PointList runs;
        std::vector<std::string> clauses;
    };
    std::map<std::tuple<std::string_view, Severity, std::optional<std::string>>, Group> groups;
    for (Pair& pair : comparison.pairs) {
        for (const Unlikeness& unlikeness : unlikenessesOf(pair.base, pair.candidate)) {
            Finding trial = findingOn({pair.candidate.front()}, unlikeness.rule, unlikeness.severity);
            if (!configure(trial, comparison.candidate.dataset->resultConfigs)) {
                continue;
            }
            if (trial.isStanding(Severity::Error)) {
                pair.verdict = Verdict::NotComparable;
                pair.reasons.push_back(unlikeness.text);
            } else if (unlikeness.severity == Severity::Warning && trial.isStanding(Severity::Warning)) {
                pair.isGainDoubtful = true;
                pair.reasons.push_back(unlikeness.text);
            }
            Group& group = groups[{trial.rule, trial.severity, trial.waiver}];
            group.runs.push_back(pair.candidate.front());
            if (group.clauses.size() < 3) {
                addOnce(group.clauses, unlikeness.text);
            }
        }
    }
    for (const auto& [key, group] : groups) {
        Finding finding = findingOn(group.runs, std::get<0>(key), std::get<1>(key));
        finding.waiver = std::get<2>(key);
        finding.message = fmt::format(
            "In {}, from base to candidate, {}. {} Measure both alike.", counted(group.runs.size(), "pair"),
            join(group.clauses, "; "),
            finding.rule == "mixed-client"
                ? "Clients make prompts, count tokens and time them differently, so part of any change is theirs."
                : "The sides did different work, so their figures do not compare.");
        comparison.findings.push_back({std::move(finding), Whose::Between});
    }
}

/// A baseline may hold hundreds of curves that the candidate does not touch.
PointList comparedRunsOf(const Comparison& comparison, bool ofBase)
{
    std::set<const Point*> compared;
    for (const Pair& pair : comparison.pairs) {
        compared.insert((ofBase ? pair.base : pair.candidate).begin(), (ofBase ? pair.base : pair.candidate).end());
    }
    for (const ComparedCurve& curve : comparison.curves) {
        for (const Mark& mark : (ofBase ? curve.base : curve.candidate).front.best) {
            compared.insert(mark.repeats.begin(), mark.repeats.end());
        }
    }
    // All that is new is under review.
    for (const Unpaired& unpaired : ofBase ? std::span<const Unpaired>() : comparison.onlyCandidate) {
        compared.insert(unpaired.runs.begin(), unpaired.runs.end());
    }
    PointList runs;
    std::ranges::copy_if((ofBase ? comparison.base : comparison.candidate).points, std::back_inserter(runs),
                         [&compared](const Point* run) { return compared.contains(run); });
    return runs;
}

std::vector<Finding> findingsOf(const PointList& runs, const Dataset& dataset, const EvalList& evals,
                                const EvalList& ofOtherSide)
{
    std::vector<Finding> findings = checkResults(runs, dataset.resultConfigs, evals);
    // Where both sides are of one dataset, the other side's evals pass for siblings.
    std::erase_if(findings, [&](const Finding& finding) {
        return finding.evals.size() > 1 && isAmong(finding.evals.back(), ofOtherSide) &&
               !isAmong(finding.evals.back(), evals);
    });
    std::erase_if(findings, [](const Finding& finding) { return !finding.isOnResults(); });
    std::set<const Finding*> joined;
    for (const Point* run : runs) {
        if (run->join) {
            joined.insert(run->join->findings.begin(), run->join->findings.end());
        }
    }
    for (const Finding* finding : joined) {
        findings.push_back(*finding);
    }
    return findings;
}

void addConfigured(Finding finding, std::string message, const Dataset& dataset, std::vector<Finding>& findings)
{
    finding.message = std::move(message);
    if (configure(finding, dataset.resultConfigs)) {
        findings.push_back(std::move(finding));
    }
}

/// Only the two sides together show it. Either may be the one that ran second.
void addReplays(const Comparison& comparison, bool ofBase, std::vector<Finding>& findings)
{
    PointList runs;
    std::string first;
    for (const Pair& pair : comparison.pairs) {
        const PointList& own = ofBase ? pair.base : pair.candidate;
        if (const auto clause = cacheReuseIn(own, ofBase ? pair.candidate : pair.base)) {
            first = runs.empty() ? *clause : first;
            runs.push_back(own.front());
        }
    }
    if (!runs.empty()) {
        addConfigured(findingOn(runs, "cache-contamination", Severity::Warning),
                      fmt::format("In {}, the other side's prompts were sent again to a server that, by all that is "
                                  "recorded, stayed up with its cache on: {}. "
                                  "Flush the cache or restart the server between the sides, or give each its own seed.",
                                  counted(runs.size(), "pair"), first),
                      *(ofBase ? comparison.base : comparison.candidate).dataset, findings);
    }
}

/// A local run marks the points of an arm whose gate failed; other tools record only the gate.
void addFailedGate(const ComparedSide& side, const PointList& runs, std::vector<Finding>& findings)
{
    const auto isFailedGate = [](const Point* point) {
        return point->bucket == Bucket::Correctness && !point->ok() && !point->source.format->marksItsPoints;
    };
    if (!runs.empty() && std::ranges::any_of(side.points, isFailedGate)) {
        addConfigured(findingOn(runs, "unverified-output", Severity::Error),
                      "The correctness gate failed, so these runs may have timed wrong output.", *side.dataset,
                      findings);
    }
}

void doubtGains(const std::vector<Finding>& ofCandidate, std::vector<Pair>& pairs)
{
    std::map<const Point*, std::string_view> flattered;
    for (const Finding& finding : ofCandidate) {
        if (isOneOf(finding.rule, {"cache-contamination", "inconsistent-metrics", "unverified-output"}) &&
            !finding.waiver && finding.severity != Severity::Note) {
            for (const Point* run : finding.runs) {
                flattered.emplace(run, finding.rule);
            }
        }
    }
    for (Pair& pair : pairs) {
        const auto run =
            std::ranges::find_if(pair.candidate, [&flattered](const Point* each) { return flattered.contains(each); });
        if (run != pair.candidate.end() && pair.verdict != Verdict::NotComparable) {
            pair.isGainDoubtful = true;
            pair.reasons.push_back(fmt::format("the candidate has {}", flattered.at(*run)));
        }
    }
}

} // namespace

void findFaults(Comparison& comparison)
{
    addUnlikenesses(comparison);
    const auto findingsOfSide = [&comparison](bool ofBase) {
        const ComparedSide& side = ofBase ? comparison.base : comparison.candidate;
        const PointList runs = comparedRunsOf(comparison, ofBase);
        std::vector<Finding> findings =
            ofBase ? findingsOf(runs, *side.dataset, comparison.accuracy.base, comparison.accuracy.candidate)
                   : findingsOf(runs, *side.dataset, comparison.accuracy.candidate, comparison.accuracy.base);
        addReplays(comparison, ofBase, findings);
        addFailedGate(side, runs, findings);
        return findings;
    };
    std::vector<Finding> ofBase = findingsOfSide(true);
    std::vector<Finding> ofCandidate = findingsOfSide(false);
    doubtGains(ofCandidate, comparison.pairs);
    for (Finding& finding : ofCandidate) {
        const auto twin = std::ranges::find_if(ofBase, [&finding](const Finding& other) {
            const bool isAsBad = other.sweep == finding.sweep && other.severity == finding.severity &&
                                 finding.isOnResults() && other.runs.size() >= finding.runs.size();
            return other.rule == finding.rule && other.block == finding.block &&
                   (isAsBad || other.message == finding.message);
        });
        comparison.findings.push_back({std::move(finding), twin == ofBase.end() ? Whose::Candidate : Whose::Both});
        if (twin != ofBase.end()) {
            comparison.findings.back().baseRuns = std::move(twin->runs);
            ofBase.erase(twin);
        }
    }
    for (Finding& finding : ofBase) {
        // A baseline has the evals of many deployments that are not compared.
        if (!finding.runs.empty() || finding.evals.empty()) {
            comparison.findings.push_back({std::move(finding), Whose::Base});
        }
    }
    std::ranges::stable_sort(comparison.findings, {},
                             [](const ComparedFinding& each) { return std::pair(each.finding.rank(), each.whose); });
}

} // namespace sweepscope
