#include "core/recipes/labels/name_claims.h"
#include "core/review/sign_off/checks.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {

Evidence descriptionAgrees(const Submission& submission)
{
    const PointChanges& points = submission.review().planned;
    Evidence evidence(State::Open,
                      fmt::format("The change adds {}, retunes {} and removes {}",
                                  counted(points.added.size(), "point"), points.retuned.size(), points.removed.size()));
    for (const auto& [sweep, block] : submission.curves()) {
        const Sweep* before = submission.before(*sweep);
        if (const std::string image = imageOf(*sweep);
            !image.empty() && (before == nullptr || imageOf(*before) != image)) {
            evidence.add(State::Open, fmt::format("{} now runs {}", sweep->name, image));
        }
    }
    return evidence;
}

Evidence nvidiaOverview(const Submission& submission)
{
    std::vector<std::string> pairs;
    for (const auto& [sweep, block] : submission.curves()) {
        if (hasOpenEngine(*sweep) && !sweep->runner.empty() && !hardwareIn(sweep->runner).starts_with("mi")) {
            addOnce(pairs, fmt::format("{} on {}", sweep->modelPrefix, engineIn(sweep->framework)));
        }
    }
    return {State::Open, pairs.empty() ? "No curve under review runs vLLM or SGLang on NVIDIA's hardware"
                                       : "Look for " + briefly(pairs)};
}

Evidence codeQuality(const Submission& submission)
{
    const auto& paths = submission.surroundings().paths;
    return {State::Open,
            paths && !paths->empty() ? "The commits change " + counted(paths->size(), "file") : "Read the diff"};
}

} // namespace sweepscope::sign_off
