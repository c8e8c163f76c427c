#include "core/compare/compared_findings.h"

#include "core/analysis/recipe_join.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/compare/likeness.h"
#include "core/lint/result_checks.h"
#include "core/lint/rule.h"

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
            Finding trial = findingOn({pair.candidate.front()}, unlikeness.rule, Severity::Error);
            if (!configure(trial, comparison.candidate.dataset->resultConfigs)) {
                continue;
            }
            if (trial.isStanding(Severity::Error)) {
                pair.verdict = Verdict::NotComparable;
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
        finding.message = fmt::format("In {}, from base to candidate, {}. The sides did different work, so their "
                                      "figures do not compare. Measure both alike.",
                                      counted(group.runs.size(), "pair"), join(group.clauses, "; "));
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

std::vector<Finding> findingsOf(const PointList& runs, const Dataset& dataset)
{
    std::vector<Finding> findings = checkResults(runs, dataset.resultConfigs);
    std::erase_if(findings, [](const Finding& finding) { return finding.runs.empty(); });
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

void doubtGains(const std::vector<Finding>& ofCandidate, std::vector<Pair>& pairs)
{
    std::map<const Point*, std::string_view> flattered;
    for (const Finding& finding : ofCandidate) {
        if (isOneOf(finding.rule, {"cache-contamination", "inconsistent-metrics"}) && !finding.waiver &&
            finding.severity != Severity::Note) {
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
    std::vector<Finding> ofBase = findingsOf(comparedRunsOf(comparison, true), *comparison.base.dataset);
    std::vector<Finding> ofCandidate = findingsOf(comparedRunsOf(comparison, false), *comparison.candidate.dataset);
    doubtGains(ofCandidate, comparison.pairs);
    for (Finding& finding : ofCandidate) {
        const auto twin = std::ranges::find_if(ofBase, [&finding](const Finding& other) {
            const bool isAsBad = other.sweep == finding.sweep && other.severity == finding.severity &&
                                 !finding.runs.empty() && other.runs.size() >= finding.runs.size();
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
        comparison.findings.push_back({std::move(finding), Whose::Base});
    }
    std::ranges::stable_sort(comparison.findings, {},
                             [](const ComparedFinding& each) { return std::pair(each.finding.rank(), each.whose); });
}

} // namespace sweepscope
