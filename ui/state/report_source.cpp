#include "ui/state/report_source.h"

#include "core/support/lists.h"

namespace sweepscope {

ReportSource ReportSource::ofExplore(std::shared_ptr<const Dataset> dataset, const LoadRequest& request,
                                     ChartOptions options, Annotations annotations)
{
    // As a filter, which a command can repeat.
    if (const auto focus = std::exchange(options.focus, std::nullopt)) {
        for (const auto& [field, value] : focus->key.values) {
            options.filter.wantOnly(field, value);
        }
    }
    return {std::move(dataset), nullptr, {request, std::move(options), annotations}};
}

ReportSource ReportSource::ofComparison(CompareViewPtr view, const LoadRequest& request)
{
    const CompareChoice& choice = view->choice;
    const auto pathsOf = [&](const SideChoice& side) {
        std::vector<std::string> paths;
        for (const SourceSummary& source : view->dataset->sources) {
            // Open recipes and evals serve both sides.
            if (side.source.empty() || source.path == side.source ||
                (source.sweeps + source.evals > 0 && source.points == 0 && source.path != choice.base.source &&
                 source.path != choice.candidate.source)) {
                paths.push_back(source.path);
            }
        }
        return paths;
    };
    ExportCall call{request, {}, {}, true};
    call.request.paths = pathsOf(choice.candidate);
    call.base = choice.base.source == choice.candidate.source ? std::vector<std::string>() : pathsOf(choice.base);
    for (const SourceSummary& source : view->dataset->sources) {
        if (!isAmong(source.path, call.request.paths) && !isAmong(source.path, call.base)) {
            call.history.push_back(source.path);
        }
    }
    call.options.filter = choice.only;
    call.baseFilter = choice.base.filter;
    call.candidateFilter = choice.candidate.filter;
    call.add("--ignore", choice.ignored);
    call.add("--threshold", choice.thresholds);
    if (choice.isSwapped) {
        call.more.emplace_back("--swap");
    }
    return {view->dataset, view, std::move(call)};
}

Result<PrReport> ReportSource::report(const ReportWishes& wishes) const
{
    ExportCall whole = call;
    whole.add("--title", {wishes.title});
    whole.add("--link-base", {wishes.linkBase});
    whole.add(wishes.statements, wishes.disclosure.errorText);
    return PrReport::of({dataset.get(), call.options, comparison ? &*comparison->comparison : nullptr, wishes.title,
                         exportCommand(whole), wishes.statements, wishes.disclosure});
}

} // namespace sweepscope
