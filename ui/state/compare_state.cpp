#include "ui/state/compare_state.h"

#include "core/analysis/compare/sides.h"
#include "core/model/assignment.h"
#include "core/support/dates.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {
namespace {

ComparedSide sideOf(const Dataset& dataset, const SideChoice& choice, const Filter& only, const std::string& name)
{
    PointList points = only.withoutLimits().select(dataset.points);
    EvalList evals = dataset.unjoinedEvals(only);
    if (!choice.source.empty() && dataset.sources.size() > 1) {
        std::erase_if(points, [&choice](const Point* point) { return !isFrom(*point, choice.source); });
        std::erase_if(evals, [&choice](const Eval* eval) { return !isFrom(eval->subject, choice.source); });
    }
    return {name, &dataset, std::move(points), std::move(evals)};
}

Outcome<Comparison> comparisonOf(const Dataset& dataset, const CompareChoice& choice)
{
    const auto options = choice.options();
    if (!options || (dataset.points.empty() && dataset.evals.empty())) {
        return failure(options ? "Open or paste two results to compare." : options.error());
    }
    const auto pathOf = [&dataset](const SideChoice& side) {
        return side.source.empty() && dataset.sources.size() == 1 ? dataset.sources.front().path : side.source;
    };
    auto [baseName, candidateName] = sideNames(pathOf(choice.base), pathOf(choice.candidate));
    SideRequest request{
        sideOf(dataset, choice.base, choice.only, pathOf(choice.base).empty() ? "all sources" : baseName),
        sideOf(dataset, choice.candidate, choice.only,
               pathOf(choice.candidate).empty() ? "all sources" : candidateName),
        choice.base.filter,
        choice.candidate.filter,
        choice.only,
        choice.base == choice.candidate,
        choice.isSwapped};
    return compareSides(std::move(request), *options, Filter().select(dataset.points))
        .map_error([](const std::string& cause) {
            return capitalised(cause) + ". Open or paste another source, or choose a date or filter for each side.";
        });
}

CompareViewPtr makeCompareView(const std::shared_ptr<const Dataset>& dataset, const CompareChoice& choice)
{
    CompareView view{dataset, choice, comparisonOf(*dataset, choice)};
    view.arms = armsOf(sideOf(*dataset, {choice.candidate.source}, choice.only, {}).points);
    return std::make_shared<const CompareView>(std::move(view));
}

/// The last two sources; else whatever two sides the one holds.
CompareChoice likeliestChoice(const Dataset& dataset)
{
    std::vector<std::string> sources;
    for (const SourceSummary& source : dataset.sources) {
        if (std::ranges::any_of(dataset.points, [&source](const Point& point) { return isFrom(point, source.path); }) ||
            (dataset.points.empty() && source.evals > 0)) {
            sources.push_back(source.path);
        }
    }
    if (sources.size() > 1) {
        return {{sources[sources.size() - 2]}, {sources.back()}};
    }
    return {};
}

} // namespace

Outcome<CompareOptions> CompareChoice::options() const
{
    CompareOptions options;
    for (const Outcome<void>& added :
         {addAll(options.ignored, ignored, "Ignore"), addAll(options.thresholds, thresholds, "Threshold")}) {
        if (!added) {
            return failure(added.error());
        }
    }
    return options;
}

CompareChoice choiceOfDays(const DatedSeries& series, int earlier, int later)
{
    CompareChoice choice;
    choice.base.filter.want(Label::Date, dateOfDay(earlier), true);
    choice.candidate.filter.want(Label::Date, dateOfDay(later), true);
    const Point& run = *series.days.begin()->second.front();
    for (const Field field : {Field(Label::Model), Field(Attribute::Workload)}) {
        choice.only.want(field, textOf(run, field), true);
    }
    for (const auto& [field, value] : series.key.values) {
        choice.only.want(field, value, true);
    }
    return choice;
}

void CompareState::setDataset(std::shared_ptr<const Dataset> dataset, bool sameSources)
{
    m_dataset = std::move(dataset);
    if (!sameSources) {
        m_choice = likeliestChoice(*m_dataset);
    }
    recompute();
}

void CompareState::choose(CompareChoice choice)
{
    if (choice != m_choice) {
        m_choice = std::move(choice);
        recompute();
    }
}

void CompareState::setWatched(bool isWatched)
{
    m_isWatched = isWatched;
    if (m_isStale) {
        recompute();
    }
}

void CompareState::recompute()
{
    m_isStale = !m_isWatched;
    if (m_isStale) {
        return;
    }
    m_job.start([dataset = m_dataset, choice = m_choice] { return makeCompareView(dataset, choice); },
                [this](CompareViewPtr view) {
                    // Widgets point into the old view until they have taken the new one.
                    const CompareViewPtr before = std::exchange(m_view, std::move(view));
                    Q_EMIT viewChanged();
                });
}

} // namespace sweepscope
