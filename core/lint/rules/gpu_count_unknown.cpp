#include "core/lint/result_inspection.h"
#include "core/lint/rule.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

void checkGpuCountUnknown(ResultInspection& inspection)
{
    PointList runs;
    std::ranges::copy_if(inspection.curve().completed, std::back_inserter(runs), [](const Point* run) {
        return !run->figures.has(Metric::Gpus) && !run->figures.has(Metric::TotalTputPerGpu) &&
               !run->figures.has(Metric::OutputTputPerGpu);
    });
    if (!runs.empty() && inspection.isServed()) {
        const std::string text = fmt::format("The number of GPUs is not recorded for {}.", counted(runs.size(), "run"));
        inspection.report({Severity::Note, runs, text, static_cast<double>(runs.size())});
    }
}

} // namespace

extern const Rule gpuCountUnknown{
    .id = "gpu-count-unknown",
    .severity = "note",
    .catches = "Results do not say how many GPUs served them",
    .why = "Their throughput cannot be divided per GPU, so a larger deployment looks like a better one.",
    .fix = "Supply it with --set gpus=N, or in the window with File → Describe Source.",
    .details = "A count from a file name or from `--set` is enough.",
    .checkResults = checkGpuCountUnknown,
};

} // namespace sweepscope
