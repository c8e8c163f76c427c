#include "core/curves/repeats.h"
#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// Prompts that are made up share no prefix, so nothing of them should be cached.
bool hasRandomPrompts(const Point& run)
{
    const std::string& dataset = run.label(Label::Dataset).text();
    return !run.labels.has(Label::Scenario) && (dataset.empty() || dataset.starts_with("random"));
}

/// Else the cache is known not to be the cause, or prefill is too short to tell.
bool mayShowInTtft(const Point& run)
{
    return hasRandomPrompts(run) && !run.figures.has(Metric::CacheHitRate) && run.figures[Metric::Isl] >= 512 &&
           recordedValue(run, Recorded::PrefixCaching) != "off";
}

void checkRepeats(PointList repeats, ResultInspection& inspection)
{
    std::ranges::stable_sort(repeats, {}, [](const Point* run) { return run->run; });
    const auto first = repeats.front()->figures[Metric::TtftP50];
    const PointList later(repeats.begin() + 1, repeats.end());
    const auto rest = rangeOf(later, Metric::TtftP50);
    if (first && rest && rest->high < *first / 2 && mayShowInTtft(*repeats.front())) {
        inspection.report(Severity::Warning, later, *first / rest->high,
                          fmt::format("median TTFT is {} in the first repeat and at most {} after it",
                                      durationText(*first), durationText(rest->high)));
    }
}

/// With one seed, a heavier run begins with the prompts of the lighter one before it.
void checkLadderForHits(const std::vector<PointList>& ladder, ResultInspection& inspection)
{
    for (std::size_t i = 1; i < ladder.size(); ++i) {
        const Point& lighter = *ladder[i - 1].front();
        const Point& heavier = *ladder[i].front();
        const auto before = medianOf(ladder[i - 1], Metric::TtftP50);
        const auto after = medianOf(ladder[i], Metric::TtftP50);
        const auto sent = lighter.figures[Metric::Completed];
        // Unless those are most of its prompts, they cannot move its median.
        const bool mayRepeatMost = sent && heavier.figures[Metric::Completed] < 2 * *sent;
        if (before && after && *after < *before / 2 && mayRepeatMost && mayShowInTtft(heavier)) {
            inspection.report(Severity::Warning, ladder[i], *before / *after,
                              fmt::format("median TTFT is {}, down from {} at concurrency {}", durationText(*after),
                                          durationText(*before),
                                          readable(lighter.figures[Metric::Concurrency].value_or(0))));
        }
    }
}

void checkCacheContamination(ResultInspection& inspection)
{
    if (!inspection.isServed()) {
        return;
    }
    for (const Point* run : inspection.curve().completed) {
        if (const double hits = run->figures[Metric::CacheHitRate].value_or(0); hits > 0.1 && hasRandomPrompts(*run)) {
            inspection.report(Severity::Warning, {run}, 1 / (1.01 - std::min(hits, 1.0)),
                              fmt::format("{} of the prompt tokens came from the cache", percent(hits)));
        }
    }
    for (const PointList& repeats : inspection.curve().configurations) {
        checkRepeats(repeats, inspection);
    }
    for (const std::vector<PointList>& ladder : inspection.ladders()) {
        checkLadderForHits(ladder, inspection);
    }
}

} // namespace

extern const Rule cacheContamination{
    .id = "cache-contamination",
    .severity = "warning",
    .catches = "Random prompts were served from the prefix cache, or TTFT suggests so",
    .why = "Prompts that the server has seen skip prefill, which flatters TTFT and total throughput.",
    .fix = "Flush the cache between runs, or give each run its own seed.",
    .details =
        "Where cached tokens are recorded, it fires above 10%. Elsewhere it looks at the median TTFT of prompts of 512 "
        "tokens or more. It fires if that TTFT halves after the first repeat, or halves as concurrency rises while the "
        "number of prompts does not double. A cold start looks the same. Agentic scenarios and named datasets "
        "share prefixes by design, and are not reported. A comparison also fires it where one side sent the other's "
        "prompts, of any dataset, to a server that stayed up, and TTFT halved.",
    .checkResults = checkCacheContamination,
};

} // namespace sweepscope
