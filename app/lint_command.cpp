#include "app/invocation.h"
#include "core/report/lint_report.h"

namespace sweepscope {

ExitStatus runLint(const Invocation& invocation, Console console)
{
    Dataset dataset = loadAndReport(invocation, Wanted::Recipes, console);
    for (const SourceSummary& source : dataset.sources) {
        if (source.points > 0) {
            dataset.lint.unchecked.push_back({{}, source.path, "it holds results, and the rules check recipes"});
        }
    }
    console.out << lintReport(dataset.lint, dataset.problems, invocation.arguments.format);
    return std::max(statusOf(dataset),
                    dataset.lint.count(Severity::Error) > 0 ? ExitStatus::Finding : ExitStatus::Fine);
}

} // namespace sweepscope
