#include "core/lint/agreement.h"
#include "core/lint/rule.h"

namespace sweepscope {
namespace {

/// A recipe binds if any of its roles does.
std::optional<Location> numaBinding(const Recipe& recipe)
{
    return recipe.engineSetting({EngineRole::Prefill, EngineRole::Decode, EngineRole::Aggregated}, "numa-bind",
                                "false");
}

std::optional<Finding> check(const Block& block)
{
    const auto found = findDisagreement(block, "numa-bind", numaBinding);
    if (!found) {
        return std::nullopt;
    }
    return findingFrom({*found}, Severity::Warning,
                       "Binding workers to their NUMA node favours only that part of the curve. Bind in every recipe "
                       "of the block, or in none.");
}

} // namespace

const Rule mixedHostTuning{"mixed-host-tuning", check};

} // namespace sweepscope
