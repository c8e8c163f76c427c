#include "core/curves/repeats.h"
#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

struct Spread {
    Metric metric = Metric::Count;
    Range range;
    double share = 0;
};

/// In the first of `metrics` that the repeats have.
Spread spreadOf(const PointList& repeats, std::initializer_list<Metric> metrics)
{
    for (const Metric metric : metrics) {
        const auto range = rangeOf(repeats, metric);
        if (const auto middle = medianOf(repeats, metric); range && middle && *middle > 0) {
            return {metric, *range, range->span() / *middle};
        }
    }
    return {};
}

void checkNoisyRepeats(ResultInspection& inspection)
{
    for (const PointList& repeats : inspection.curve().configurations) {
        const Spread pace = spreadOf(repeats, {Metric::TpotMean, Metric::TpotP50});
        const Spread rate = spreadOf(repeats, {Metric::OutputTput, Metric::OutputTputPerGpu, Metric::DecodeTput,
                                               Metric::TotalTput, Metric::RequestTput});
        if (const Spread& worst = pace.share > rate.share ? pace : rate; worst.share > 0.05) {
            inspection.report(Severity::Warning, repeats, worst.share,
                              fmt::format("the repeats' {} runs from {} to {}, {} of the median",
                                          info(worst.metric).name, readable(worst.range.low),
                                          readable(worst.range.high), percent(worst.share)));
        }
    }
}

} // namespace

extern const Rule noisyRepeats{
    .id = "noisy-repeats",
    .severity = "warning",
    .catches = "The repeats of a configuration disagree",
    .why = "A difference smaller than that spread means nothing.",
    .fix = "Warm up longer, send more requests, or add repeats.",
    .details = "It fires where the highest and lowest TPOT or throughput differ by over 5% of the median; OpenInfer "
               "uses the same threshold. Where a file gives only a median and a range, that range is used.",
    .checkResults = checkNoisyRepeats,
};

} // namespace sweepscope
