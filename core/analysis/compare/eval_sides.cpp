#include "core/analysis/compare/eval_sides.h"

#include "core/model/captions.h"

#include <map>

namespace sweepscope {
namespace {

using EvalHalves = std::pair<EvalList, EvalList>;

/// `depth` counts what they share so far: the task, then the model, then the headings.
void divideEvals(const EvalList& evals, int depth, EvalHalves& halves)
{
    const auto captionOf = [](const Eval* eval) { return eval->subject.caption.text(); };
    if (evals.size() == 2 && depth > 0) {
        const auto isInOrder = isBaseFirst(captionOf(evals.front()), captionOf(evals.back()));
        const bool goesByOrder = depth == 3 && captionOf(evals.front()).empty() && captionOf(evals.back()).empty();
        if (isInOrder || goesByOrder) {
            halves.first.push_back(isInOrder == false ? evals.back() : evals.front());
            halves.second.push_back(isInOrder == false ? evals.front() : evals.back());
            return;
        }
    }
    if (depth == 3) {
        std::ranges::copy(evals, std::back_inserter(halves.first));
        std::ranges::copy(evals, std::back_inserter(halves.second));
        return;
    }
    std::map<Symbol, EvalList> groups;
    for (const Eval* eval : evals) {
        const std::array shared{eval->task, eval->subject.label(Label::Model), eval->subject.variant};
        groups[shared.at(static_cast<std::size_t>(depth))].push_back(eval);
    }
    for (const auto& [key, group] : groups) {
        divideEvals(group, depth + 1, halves);
    }
}

} // namespace

std::pair<EvalList, EvalList> evalsInTwo(const EvalList& evals)
{
    EvalHalves halves;
    divideEvals(evals, 0, halves);
    return halves;
}

} // namespace sweepscope
