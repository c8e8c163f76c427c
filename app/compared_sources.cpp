#include "app/compared_sources.h"

#include "core/analysis/compare/sides.h"
#include "core/sources/side_loading.h"
#include "core/support/lists.h"

#include <algorithm>

namespace sweepscope {
namespace {

const Dataset& loadInto(std::list<Dataset>& datasets, LoadRequest request, const SideChoice& side,
                        const std::vector<std::string>& others, Console console)
{
    const auto liesIn = [](const Assignment& assignment, const std::vector<std::string>& sources) {
        return std::ranges::any_of(
            sources, [&assignment](const std::string& path) { return isWithin(assignment.scope(), path); });
    };
    std::erase_if(request.assignments, [&](const Assignment& assignment) {
        return !assignment.scope().empty() && liesIn(assignment, others) && !liesIn(assignment, side.sources);
    });
    Progress progress;
    tellOfLoad(datasets.emplace_back(loadSide(request, side, progress)), request, console);
    return datasets.back();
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
    CompareChoice choice = invocation.sides;
    choice.base.sources = isOneSource ? candidate : base;
    choice.candidate.sources = candidate;
    if (!base.empty() && isOneSource) {
        // A source that is named twice is compared with itself.
        choice.base.name = sideNames(base.front(), base.front()).first;
    }
    std::list<Dataset> datasets;
    const Dataset& ofBase = loadInto(datasets, invocation.request, choice.base, candidate, console);
    const bool isOneLoad = isOneSource && !choice.base.isReadAlone() && !choice.candidate.isReadAlone();
    const Dataset& ofCandidate =
        isOneLoad ? ofBase : loadInto(datasets, invocation.request, choice.candidate, base, console);
    if (const auto& paths = invocation.arguments.compare.history; !paths.empty()) {
        LoadRequest unassigned = invocation.request;
        std::erase_if(unassigned.assignments, [](const Assignment& each) { return !each.scope().empty(); });
        loadInto(datasets, unassigned, {paths}, {}, console);
    }
    PointList history;
    for (const Dataset& dataset : datasets) {
        std::ranges::copy(Filter().select(dataset.points), std::back_inserter(history));
    }
    auto comparison = compareSides(ofBase, ofCandidate, choice, invocation.options, history);
    if (!comparison) {
        return failure(comparison.error() +
                       (choice.isWithinOne()
                            ? "; name two sources, or choose the sides with --base-where and --candidate-where"
                            : ""));
    }
    return ComparedSources{std::move(datasets), std::move(*comparison)};
}

} // namespace sweepscope
