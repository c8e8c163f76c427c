#include "app/compared_sources.h"

#include "core/analysis/compare/sides.h"
#include "core/support/lists.h"

#include <algorithm>

namespace sweepscope {
namespace {

const Dataset& loadInto(std::list<Dataset>& datasets, Invocation invocation, const std::vector<std::string>& paths,
                        const std::vector<std::string>& others, Console console)
{
    const auto liesIn = [](const Assignment& assignment, const std::vector<std::string>& sources) {
        return std::ranges::any_of(
            sources, [&assignment](const std::string& path) { return isWithin(assignment.scope(), path); });
    };
    std::erase_if(invocation.request.assignments, [&](const Assignment& assignment) {
        return !assignment.scope().empty() && liesIn(assignment, others) && !liesIn(assignment, paths);
    });
    invocation.request.paths = paths;
    return datasets.emplace_back(loadAndReport(invocation, Wanted::ResultsOrEvals, console));
}

} // namespace

std::vector<Problem> ComparedSources::problems() const
{
    std::vector<Problem> all;
    for (const Dataset& dataset : datasets) {
        std::ranges::move(dataset.problemsAndQuestions(), std::back_inserter(all));
    }
    return all;
}

ExitStatus ComparedSources::status() const
{
    return statusOf(*std::ranges::max_element(datasets, {}, statusOf));
}

Outcome<ComparedSources> compareSources(const Invocation& invocation, const std::vector<std::string>& base,
                                        const std::vector<std::string>& candidate, Console console)
{
    const bool isOneSource = base.empty() || base == candidate;
    if (!isOneSource && isAmong("-", base) && isAmong("-", candidate)) {
        return failure(std::string("standard input can be only one of the sides"));
    }
    std::list<Dataset> datasets;
    const Dataset& ofBase = loadInto(datasets, invocation, isOneSource ? candidate : base, candidate, console);
    const Dataset& ofCandidate = isOneSource ? ofBase : loadInto(datasets, invocation, candidate, base, console);
    if (const auto& paths = invocation.arguments.compare.history; !paths.empty()) {
        Invocation unassigned = invocation;
        std::erase_if(unassigned.request.assignments, [](const Assignment& each) { return !each.scope().empty(); });
        loadInto(datasets, unassigned, paths, {}, console);
    }

    const auto [baseName, candidateName] = sideNames((isOneSource ? candidate : base).front(), candidate.front());
    const Filter& both = invocation.options.filter;
    const auto sideOf = [&both](const std::string& name, const Dataset& dataset) {
        return ComparedSide{name, &dataset, both.withoutLimits().select(dataset.points), dataset.unjoinedEvals(both)};
    };
    const bool isWithinOne = base.empty() && invocation.baseFilter.empty() && invocation.candidateFilter.empty();
    PointList history;
    for (const Dataset& dataset : datasets) {
        std::ranges::copy(Filter().select(dataset.points), std::back_inserter(history));
    }
    auto comparison =
        compareSides({sideOf(baseName, ofBase), sideOf(candidateName, ofCandidate), invocation.baseFilter,
                      invocation.candidateFilter, both, isWithinOne, invocation.arguments.compare.isSwapped},
                     invocation.compare, history);
    if (!comparison) {
        return failure(
            comparison.error() +
            (isWithinOne ? "; name two sources, or choose the sides with --base-where and --candidate-where" : ""));
    }
    return ComparedSources{std::move(datasets), std::move(*comparison)};
}

} // namespace sweepscope
