#include "core/model/eval.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace sweepscope {
namespace {

std::string_view withoutFilter(const Score& score)
{
    const std::string_view metric = score.metric.text();
    return metric.substr(0, metric.find(','));
}

double binomialError(double share, int samples)
{
    return std::sqrt(share * (1 - share) / samples);
}

} // namespace

bool Score::isShare() const
{
    const std::string_view name = withoutFilter(*this);
    const bool countsSamples = contains(name, "acc") || contains(name, "exact_match") || name.starts_with("pass") ||
                               isOneOf(name, {"em", "math_verify"});
    return countsSamples && value <= 1;
}

std::string Score::text() const
{
    return isShare() ? fmt::format("{:.1f}%", 100 * value) : readable(value);
}

const Score* Eval::find(Symbol metric) const
{
    const auto found = std::ranges::find(scores, metric, &Score::metric);
    return found == scores.end() ? nullptr : &*found;
}

std::optional<double> Eval::errorOf(const Score& score) const
{
    const bool isBinomial = score.error.value_or(0) == 0 && score.isShare() && samples > 0;
    return isBinomial ? binomialError(score.value, samples.value_or(1)) : score.error;
}

std::string Eval::text() const
{
    return task.text() + " " + result();
}

std::string Eval::result() const
{
    if (scores.empty()) {
        return "broke";
    }
    const Score& score = scores.front();
    const double error = errorOf(score).value_or(0);
    const std::string spread = score.isShare() ? fmt::format("{:.1f}", 100 * error) : readable(error);
    return score.text() + (error > 0 ? " ± " + spread : "");
}

const Score* Eval::belowFloor() const
{
    // As InferenceX's own check has it, every exact match counts.
    const auto found = std::ranges::find_if(scores, [this](const Score& score) {
        const bool isHeld = &score == scores.data() || withoutFilter(score) == "exact_match";
        return floor && isHeld && score.isShare() && score.value < floor->value;
    });
    return found == scores.end() ? nullptr : &*found;
}

void putLeadFirst(std::vector<Score>& scores)
{
    std::ranges::stable_sort(scores, std::greater(), [](const Score& score) {
        return std::tuple(score.isShare(), contains(score.metric.text(), "strict"), withoutFilter(score) == "acc");
    });
}

EvalList evalsOf(const PointList& points)
{
    EvalList evals;
    std::set<const Eval*> seen;
    for (const Point* point : points) {
        std::ranges::copy_if(point->evals, std::back_inserter(evals),
                             [&seen](const Eval* eval) { return seen.insert(eval).second; });
    }
    return evals;
}

PointList withSubjects(PointList points, const EvalList& evals)
{
    std::ranges::transform(evals, std::back_inserter(points), [](const Eval* eval) { return &eval->subject; });
    return points;
}

Outcome<ScoreChange> changeBetween(const Eval& from, const Eval& to)
{
    for (const Setting& setting : from.subject.settings) {
        const std::string_view other = to.subject.setting(setting.name.text());
        // A limit above the size of the task changes nothing.
        const bool isMoot = setting.name.text() == eval_conditions::limit && from.samples && from.samples == to.samples;
        if (!other.empty() && other != setting.value.text() && !isMoot) {
            return failure(
                fmt::format("{} {} against {}", replaced(setting.name.text(), "_", " "), setting.value.text(), other));
        }
    }
    if (from.samples && to.samples && from.samples != to.samples) {
        return failure(fmt::format("{} samples against {}", readable(*from.samples), readable(*to.samples)));
    }
    // A model that writes its answers in another form has a strict match of 0, which can fall no further.
    const auto shared = std::ranges::max_element(to.scores, {}, [&from](const Score& score) {
        const Score* before = from.find(score.metric);
        return std::pair(before != nullptr, before != nullptr && before->value > 0);
    });
    // A typed table says "accuracy" for whichever counts.
    const auto isTyped = [](const Eval& eval) { return eval.find(Symbol("accuracy")) != nullptr; };
    ScoreChange change;
    if (shared != to.scores.end() && from.find(shared->metric) != nullptr) {
        change = {from.find(shared->metric), &*shared};
    } else if (!from.scores.empty() && !to.scores.empty() && (isTyped(from) || isTyped(to)) &&
               from.scores.front().isShare() && to.scores.front().isShare()) {
        change = {from.scores.data(), to.scores.data()};
    } else {
        return failure(std::string("they have no metric in common"));
    }
    const auto errorOf = [&change](const Eval& eval, const Score& score) {
        constexpr int assumedSamples = 100;
        const auto error = eval.errorOf(score);
        change.isMarginAssumed = change.isMarginAssumed || !error;
        return error.value_or(score.isShare() ? binomialError(score.value, assumedSamples)
                                              : std::abs(score.value) / std::sqrt(assumedSamples));
    };
    change.margin = 2 * std::hypot(errorOf(from, *change.from), errorOf(to, *change.to));
    return change;
}

} // namespace sweepscope
