#include "core/curves/series_key.h"
#include "core/lint/eval_checks.h"
#include "core/lint/result_checks.h"
#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {

extern const Rule accuracyRegression{
    .id = "accuracy-regression",
    .severity = "error",
    .catches = "A score lies over two standard errors below that of the base, or of the best eval of its run",
    .why = "A server that answers wrongly may be faster for that reason.",
    .fix = "Read the eval's samples, and run it again. If the loss is meant, as with a lower precision, waive this.",
    .details =
        "The bar is 2 x sqrt(se1² + se2²), as in InferenceX's sign-off. Without a base, a score is compared with the "
        "best of the same run or day, on the same model and precision. Evals of other tasks, shots, sample counts or "
        "chat templates are not compared, and for a group such as MMLU only the overall score is compared.",
    .judgesChanges = true,
    .judgesEvals = true,
};

extern const Rule accuracyBelowFloor{
    .id = "accuracy-below-floor",
    .severity = "error",
    .catches = "A score lies below the floor of its task",
    .why = "Speed means nothing on a server whose answers are wrong.",
    .fix = "Fix the deployment, or lower the floor if it is not meant for this model.",
    .details = "The floors are those under accuracy-floors in .sweepscope.yaml, or else those of the open checkout's "
               "evals/thresholds.yaml. The score that counts must reach the floor, and so must every exact match.",
    .judgesEvals = true,
};

namespace {

void checkNotEvaluated(ResultInspection& inspection)
{
    PointList runs;
    std::vector<std::string> topologies;
    for (const PointList& repeats : inspection.curve().configurations) {
        if (repeats.front()->lacksEval) {
            runs.insert(runs.end(), repeats.begin(), repeats.end());
            addOnce(topologies, repeats.front()->label(Label::Topology).text());
        }
    }
    std::erase(topologies, "");
    if (!runs.empty()) {
        const auto count = static_cast<double>(runs.size());
        inspection.report({Severity::Note, std::move(runs),
                           fmt::format("No score is of {}.",
                                       topologies.empty() ? "this deployment" : joinAtMost(topologies, 4, "; ")),
                           count});
    }
}

Finding findingOnEvals(const Rule& rule, EvalList evals, const PointList& points, const std::string& sentence)
{
    Finding finding = findingOn(withSubjects({}, evals), rule.id, Severity::Error);
    finding.runs.clear();
    finding.points.clear();
    for (const Point* point : points) {
        if (isAmong(evals.front(), point->evals)) {
            finding.runs.push_back(point);
            finding.points.push_back(point->id);
        }
    }
    for (std::size_t i = 0; i < evals.size(); ++i) {
        finding.locations[i].setting = "eval";
        finding.locations[i].value = describe(*evals[i]) + ": " + evals[i]->text();
    }
    finding.sweep = finding.runs.empty() ? finding.sweep : resultSweepOf(*finding.runs.front());
    finding.block = evals.front()->task.text();
    finding.message = fmt::format("On {}, {} {} {}", describe(*evals.front()), sentence, rule.why, rule.fix);
    finding.evals = std::move(evals);
    return finding;
}

} // namespace

extern const Rule notEvaluated{
    .id = "not-evaluated",
    .severity = "note",
    .catches = "Evals are open, and a deployment has no score among them",
    .why = "Parallelism and kernels change the answers, so the score of one topology says little of another.",
    .fix = "Run the eval on it.",
    .details = "A score belongs to a model, hardware, framework, precision, speculation and topology, whatever the "
               "lengths and the load. An eval that broke is no score.",
    .checkResults = checkNotEvaluated,
};

std::string describe(const Eval& eval)
{
    const Point& subject = eval.subject;
    const bool isLabelled = !seriesKeyOf(subject, defaultSeriesFields()).values.empty();
    const std::string run = isLabelled ? describeRun(subject) : subject.caption.text();
    const std::string name = squeezed(fmt::format("{} {}", subject.label(Label::Model).text(), run));
    return name.empty() ? std::string(fileNameOf(subject.source.file->displayPath)) : name;
}

Finding regressionOf(const Eval& eval, const Eval& reference, const ScoreChange& change, std::string_view whose,
                     const PointList& points)
{
    const std::string margin =
        change.to->isShare() ? fmt::format("{:.1f} points", 100 * change.margin) : readable(change.margin);
    const std::string other = describe(reference);
    return findingOnEvals(accuracyRegression, {&eval, &reference}, points,
                          fmt::format("{} is {}, against {} {}{}; two standard errors are {}{}.", eval.task.text(),
                                      change.to->text(), whose, change.from->text(),
                                      other == describe(eval) ? "" : " (" + other + ")", margin,
                                      change.isMarginAssumed ? ", if there were only 100 samples" : ""));
}

std::vector<Finding> checkEvals(const EvalList& evals, const PointList& points)
{
    std::vector<Finding> findings;
    for (const Eval* eval : evals) {
        if (eval->isSuperseded) {
            continue;
        }
        if (const Score* score = eval->belowFloor()) {
            const Cited floor = eval->floor.value_or(Cited());
            findings.push_back(findingOnEvals(
                accuracyBelowFloor, {eval}, points,
                fmt::format("{} is {:.2f}% ({}), below its floor of {} ({}).", eval->task.text(), 100 * score->value,
                            score->metric.text(), valueWithUnit(Metric::Accuracy, floor.value), floor.citation)));
        }
        if (eval->sibling == nullptr) {
            continue;
        }
        if (const auto change = changeBetween(*eval->sibling, *eval); change && change->isLoss()) {
            findings.push_back(regressionOf(*eval, *eval->sibling, *change, "its best sibling's", points));
        }
    }
    return findings;
}

} // namespace sweepscope
